import * as fs from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { errorCode, landingPath, makeFolder, viaTemporary } from "../home/disk.ts";
import { InputError, messageOf } from "../protocol/errors.ts";
import { SECOND } from "../protocol/limits.ts";

const STALE_LOCK = 10 * SECOND;

/** Returns `undefined` for a file that is not there. */
export function readUserFile(name: string): Buffer | undefined {
  try {
    return fs.readFileSync(name);
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw new InputError(`${name} cannot be read (${messageOf(error)}).`);
  }
}

/** Never replaces an earlier backup. These files hold keys, so a backup is private. */
function backUp(name: string, bytes: Buffer): string {
  for (let number = 1; ; number++) {
    const backup = `${name}.popask-backup${number === 1 ? "" : `-${number}`}`;
    if (!fs.existsSync(backup)) fs.writeFileSync(backup, bytes, { mode: 0o600, flag: "wx", flush: true });
    if (fs.readFileSync(backup).equals(bytes)) return backup;
  }
}

/** Why the file, or the folder that its new version is written in, cannot be written. `undefined` if it can. */
export function whyUnwritable(name: string): string | undefined {
  const target = landingPath(name);
  const file = fs.statSync(target, { throwIfNoEntry: false });
  if (file && !(file.mode & 0o200)) return `${name} is read-only.`;
  let folder = dirname(target);
  while (!fs.existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return undefined;
  } catch {
    return `${name} cannot be written, since ${folder} is read-only or belongs to another user.`;
  }
}

/** Differs after any write to the file, and after another file has taken its name. */
function versionOf(name: string): string | undefined {
  const file = fs.statSync(name, { bigint: true, throwIfNoEntry: false });
  return file && `${file.ino} ${file.size} ${file.mtimeNs}`;
}

/** Claude Code holds `FILE.lock` from its reading of a file to its saving. An old lock is one that a crash left behind. */
function isBeingSaved(name: string): boolean {
  const lock = fs.statSync(`${name}.lock`, { throwIfNoEntry: false });
  return lock !== undefined && Date.now() - lock.mtimeMs < STALE_LOCK;
}

/** The client may save while a large file is being read, so the file's version is checked again after the reading. */
function stillHolds(name: string, bytes: Buffer | undefined): boolean {
  const version = versionOf(name);
  return isDeepStrictEqual(readUserFile(name), bytes) && !isBeingSaved(name) && versionOf(name) === version;
}

/** Replaces a file that still holds `before`, keeping its links and mode. Returns the name of the backup. */
export function replaceUserFile(name: string, before: Buffer | undefined, after: Buffer): string | undefined {
  const refusal = whyUnwritable(name);
  if (refusal) throw new Error(refusal);
  const target = landingPath(name);
  makeFolder(dirname(target));
  return viaTemporary(target, after, true, (temporary) => {
    const old = fs.statSync(target, { throwIfNoEntry: false });
    const backup = before && backUp(name, before);
    // Under sudo, the file must stay its owner's.
    if (old && process.getuid?.() === 0) fs.chownSync(temporary, old.uid, old.gid);
    if (old) fs.chmodSync(temporary, old.mode);
    // The writes above wait for the disk, and the client may save meanwhile, so nothing slow may follow this check.
    if (!stillHolds(name, before)) throw new Error("another program changed it just now, so run this again");
    fs.renameSync(temporary, target);
    return backup;
  });
}
