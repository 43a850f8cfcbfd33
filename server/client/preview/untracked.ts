// An untracked file is written exactly as git will write it once it is added, so that adding it changes nothing.

import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat, readlink } from "node:fs/promises";
import { sep } from "node:path";
import { limits } from "../../protocol/limits.ts";
import { type Git, tooLarge } from "./run-git.ts";

/** Git calls a file binary if it has a zero byte this near its start. */
const BINARY_WITHIN = 8000;

const ESCAPES: Record<string, string> = {
  "\x07": "a",
  "\b": "b",
  "\t": "t",
  "\n": "n",
  "\v": "v",
  "\f": "f",
  "\r": "r",
};

/** Names and text are held as Latin-1, which keeps the bytes of what is not UTF-8. */
interface Content {
  mode: string;
  /** Absent for a binary file. */
  text?: string;
  /** Makes a change show in the diff's digest where the text would not. */
  hash?: string;
}

async function readContent(path: Buffer, algorithm: string): Promise<Content> {
  const file = await lstat(path);
  const blobHash = (size: number) => createHash(algorithm).update(`blob ${size}\0`);
  // A link is shown as where it points, and never followed.
  if (file.isSymbolicLink()) {
    const target = await readlink(path, "buffer");
    const hash = blobHash(target.length).update(target).digest("hex");
    return { mode: "120000", text: target.toString("latin1"), hash };
  }
  // Git lists a folder only if it is a repository of its own.
  if (!file.isFile()) return { mode: "160000", text: "" };
  const hash = blobHash(file.size);
  const chunks: Buffer[] = [];
  let binary: boolean | undefined;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    binary ??= chunk.subarray(0, BINARY_WITHIN).includes(0);
    if (!binary && file.size > limits.diffBytes) throw tooLarge();
    if (!binary) chunks.push(chunk);
    hash.update(chunk);
  }
  const text = binary ? undefined : Buffer.concat(chunks).toString("latin1");
  return { mode: file.mode & 0o100 ? "100755" : "100644", text, hash: hash.digest("hex") };
}

function escapeOf(byte: string): string {
  if (byte === '"' || byte === "\\") return `\\${byte}`;
  return `\\${ESCAPES[byte] ?? byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
}

function quoted(name: string): string {
  const escaped = name.replace(/[^ -~\x80-\xff]|["\\]/g, escapeOf);
  return escaped === name ? name : `"${escaped}"`;
}

function newFileDiff(name: string, { mode, text, hash }: Content): string {
  const header = [`diff --git ${quoted(`a/${name}`)} ${quoted(`b/${name}`)}`, `new file mode ${mode}`];
  if (hash) header.push(`index ${"0".repeat(hash.length)}..${hash}`);
  if (text === undefined) header.push(`Binary files /dev/null and ${quoted(`b/${name}`)} differ`);
  if (!text) return `${header.join("\n")}\n`;
  const lines = text.replace(/\n$/, "").split("\n");
  const marker = `+++ ${quoted(`b/${name}`)}${name.includes(" ") ? "\t" : ""}`;
  header.push("--- /dev/null", marker, lines.length === 1 ? "@@ -0,0 +1 @@" : `@@ -0,0 +1,${lines.length} @@`);
  const ending = text.endsWith("\n") ? "" : "\\ No newline at end of file\n";
  return `${header.join("\n")}\n+${lines.join("\n+")}\n${ending}`;
}

/** The files that git neither tracks nor ignores, as a diff. Git itself would have to write to the repository for it. */
export async function untrackedDiff(git: Git, directory: string, algorithm: string): Promise<Buffer> {
  const names = (await git("ls-files", "--others", "--exclude-standard", "-z")).toString("latin1").split("\0");
  let diff = "";
  for (const name of names.filter(Boolean)) {
    const path = Buffer.concat([Buffer.from(directory + sep), Buffer.from(name, "latin1")]);
    diff += newFileDiff(name.replace(/\/$/, ""), await readContent(path, algorithm));
    if (diff.length > limits.diffBytes) throw tooLarge();
  }
  return Buffer.from(diff, "latin1");
}
