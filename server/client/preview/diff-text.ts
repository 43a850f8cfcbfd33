import { isUtf8 } from "node:buffer";

const NOT_UTF8 = "\\ Not UTF-8: bytes beyond ASCII are written as \\xNN";

const bytesOf = (text: string) => Buffer.from(text, "latin1");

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

function decodeFile(file: string): { path: string; text: string } {
  const [start = "", ...hunks] = file.split(/(?<=\n)(?=@@ )/);
  const header = bytesOf(start).toString();
  const path = /(?: "?b\/|^\* Unmerged path )(.*)/.exec(header)?.[1] ?? "";
  return { path, text: header + hunks.map(decodeHunk).join("") };
}

/** Git's output as text, with its files in order of their paths, so that staging a file does not move it. */
export function diffText(output: Buffer): string {
  // Latin-1 holds one character for each byte.
  const files = output.toString("latin1").split(/(?<=\n)(?=diff --git |\* Unmerged path )/);
  return files
    .map(decodeFile)
    .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path))
    .map(({ text }) => text)
    .join("");
}
