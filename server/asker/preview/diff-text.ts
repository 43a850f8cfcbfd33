import { isUtf8 } from "node:buffer";
import { bytesOf, readable } from "./run-git.ts";

const NOT_UTF8 = "\\ Not UTF-8: bytes beyond ASCII are written as \\xNN";

function decodeLine(line: string): string {
  if (isUtf8(bytesOf(line))) return bytesOf(line).toString();
  return line.replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);
}

/** Decoding would turn every stray byte into the same character, and so could hide the very change. */
function decodeHunk(hunk: string): string {
  if (isUtf8(bytesOf(hunk))) return bytesOf(hunk).toString();
  const [range, ...lines] = hunk.split("\n").map(decodeLine);
  return [range, NOT_UTF8, ...lines].join("\n");
}

/** One file's part of git's output, held as Latin-1, as text. */
export function patchText(patch: string): string {
  const [header = "", ...hunks] = patch.split(/(?<=\n)(?=@@ )/);
  return readable(header) + hunks.map(decodeHunk).join("");
}

/** The header of a file's patch, and why there is no more. Its ids stay, so that a change to the file still shows. */
export function leftOutPatch(patch: string, reason: string): string {
  const header = patch.split(/^(?:--- |Binary files )/m, 1)[0] ?? "";
  return `${readable(header).replace(/^(old|new) mode .*\n/gm, "")}Left out: ${reason}\n`;
}

/** Git's output, a piece for each file. A file that became a link is written twice, under the same first line. */
export function patchesIn(output: Buffer): string[] {
  const patches: string[] = [];
  for (const part of output.toString("latin1").split(/(?<=\n)(?=diff --git )/)) {
    const isSameFile = patches.at(-1)?.startsWith(part.slice(0, part.indexOf("\n") + 1));
    patches.push(isSameFile ? patches.pop() + part : part);
  }
  return patches;
}
