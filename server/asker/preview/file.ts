import { readFileSync, realpathSync, statSync } from "node:fs";
import { errorCode } from "../../home/disk.ts";
import { decodeText, encodingOf } from "../../home/json-file.ts";
import { InputError, messageOf } from "../../protocol/errors.ts";
import { limits, MEGABYTE } from "../../protocol/limits.ts";
import { absolutePath, isInside, projectPath } from "../project.ts";

function realFile(name: string, directory: string, boundary?: string): string {
  const path = absolutePath(name, directory);
  const outside = new InputError(`${name} is outside the project (${boundary}), so it was not read.`);
  // On Windows, so much as looking at \\host\share would reach out to that host.
  if (boundary && /^[\\/]{2}/.test(path) && !isInside(path, boundary)) throw outside;
  // Checked before a missing file is reported, so that the error tells nothing of what is outside.
  if (boundary && !isInside(projectPath(path), boundary)) throw outside;
  return realpathSync(path);
}

function readBytes(name: string, directory: string, boundary?: string): Buffer {
  try {
    const path = realFile(name, directory, boundary);
    const file = statSync(path);
    if (!file.isFile()) throw new InputError(`${name} is not a file.`);
    if (file.size > limits.diffBytes)
      throw new InputError(`${name} is too large to review: it is over ${limits.diffBytes / MEGABYTE} MB.`);
    return readFileSync(path);
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (errorCode(error) === "ENOENT") throw new InputError(`${name} does not exist (looked from ${directory}).`);
    throw new InputError(`${name} cannot be read (${messageOf(error)}).`);
  }
}

export function readTextFile(name: string, directory: string, boundary?: string): string {
  const bytes = readBytes(name, directory, boundary);
  if (bytes.includes(0) && encodingOf(bytes) === "utf-8")
    throw new InputError(`${name} is a binary file, or UTF-16 with no byte-order mark. Only text can be reviewed.`);
  const text = decodeText(bytes, name);
  if (text.trim() === "") throw new InputError(`${name} is empty.`);
  return text;
}
