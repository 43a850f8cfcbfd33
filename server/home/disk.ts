import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf } from "../protocol/errors.ts";

export function newId(prefix = "", bytes = 8): string {
  return prefix + randomBytes(bytes).toString("hex");
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EROFS: "the disk is read-only",
  EACCES: "the folder is read-only or belongs to another user",
  EPERM: "the folder is read-only or belongs to another user",
  ENOTDIR: "a file stands where a folder should be",
  EEXIST: "a file stands where a folder should be",
};

/** What each system answers when a file system, such as exFAT or a shared folder, cannot make hard links. */
const NO_HARD_LINKS = ["EPERM", "ENOTSUP", "ENOSYS", "EISDIR"];

function causeOf(error: unknown): string {
  const { code = "", syscall } = error as NodeJS.ErrnoException;
  // A link is made only to a file that was just written in the same folder, so permissions are not the cause.
  if (syscall === "link" && NO_HARD_LINKS.includes(code))
    return `its file system has no hard links (${code}), which the folder in POPASK_HOME needs`;
  return CAUSES[code] ? `${CAUSES[code]} (${code})` : messageOf(error);
}

function explained<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw new Error(`popask cannot write ${path}: ${causeOf(error)}.`, { cause: error });
  }
}

const BUSY = ["EBUSY", "EPERM"];
const BUSY_PAUSES = [5, 20, 75];

/** On Windows, a virus scanner or an indexer holds a new file for a moment. */
function retryingWhileBusy<T>(action: () => T): T {
  for (const pause of BUSY_PAUSES) {
    try {
      return action();
    } catch (error) {
      if (!BUSY.includes(errorCode(error) ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  return action();
}

export function makeFolder(path: string): void {
  explained(path, () => fs.mkdirSync(path, { recursive: true, mode: 0o700 }));
}

/**
 * Deletes a file, a link or a whole folder, if it is there. It stands in for `rmSync`, which on Windows in Node 23 to
 * 24.13.0 deletes nothing, or aborts, under a path with letters beyond ASCII (nodejs/node#61067).
 */
export function removePath(path: string): void {
  try {
    const isFolder = fs.lstatSync(path).isDirectory();
    if (isFolder) for (const name of fs.readdirSync(path)) removePath(join(path, name));
    retryingWhileBusy(() => (isFolder ? fs.rmdirSync(path) : fs.unlinkSync(path)));
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
  }
}

export function syncFolder(path: string): void {
  // Windows cannot open a folder, and its file system journals names anyway.
  if (process.platform === "win32") return;
  const folder = fs.openSync(path, "r");
  try {
    fs.fsyncSync(folder);
  } finally {
    fs.closeSync(folder);
  }
}

/** Where a write to this path would land, with every link followed. The file need not exist yet. */
export function landingPath(path: string): string {
  if (fs.existsSync(path) || dirname(path) === path) return fs.realpathSync(path);
  const parent = landingPath(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? landingPath(resolve(parent, fs.readlinkSync(path))) : join(parent, basename(path));
}

/** Writes a temporary file, which `name` then puts in place. Readers so see the whole of a file or none of it. */
export function viaTemporary<T>(path: string, data: string | Uint8Array, flush: boolean, name: (file: string) => T): T {
  const temporary = `${path}.${newId("", 4)}.tmp`;
  return explained(path, () => {
    try {
      fs.writeFileSync(temporary, data, { mode: 0o600, flag: "wx", flush });
      return retryingWhileBusy(() => name(temporary));
    } finally {
      removePath(temporary);
    }
  });
}

/** Writes durably, unless the file exists. Returns whether this call made it. */
export function writeOnce(path: string, data: string | Uint8Array): boolean {
  return viaTemporary(path, data, true, (temporary) => {
    try {
      fs.linkSync(temporary, path);
    } catch (error) {
      if (errorCode(error) === "EEXIST") return false;
      throw error;
    }
    syncFolder(dirname(path));
    return true;
  });
}

export function replaceFile(path: string, data: string, { flush = false } = {}): void {
  viaTemporary(path, data, flush, (temporary) => fs.renameSync(temporary, path));
}

/** Returns `undefined` for a file that is not there. Never follows a symbolic link. */
export function readOwnFile(path: string): Buffer | undefined {
  let file: number;
  try {
    file = retryingWhileBusy(() => fs.openSync(path, fs.constants.O_RDONLY | (fs.constants.O_NOFOLLOW ?? 0)));
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
  try {
    return fs.readFileSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** The value in one of the home's JSON files. A file that is missing, unreadable or damaged gives `undefined`. */
export function readOwnJson(path: string) {
  try {
    return JSON.parse(String(readOwnFile(path)));
  } catch {
    return undefined;
  }
}

export function namesIn(folder: string): string[] {
  return fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => !name.endsWith(".tmp")) : [];
}

/** Makes the home, closed to other users even if it was there before. */
export function prepareHome(home: string): void {
  makeFolder(home);
  if (process.platform !== "win32" && fs.statSync(home).mode & 0o077) explained(home, () => fs.chmodSync(home, 0o700));
}

/** Replaces a file of the home, which need not exist yet. */
export function saveInHome(home: string, path: string, text: string): void {
  prepareHome(home);
  makeFolder(dirname(path));
  replaceFile(path, text);
}
