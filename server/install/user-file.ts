import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { errorCode, makeFolder, newId } from "../home/disk.ts";
import { InputError, messageOf } from "../protocol/errors.ts";

/** Returns `undefined` for a file that is not there. */
export function readUserFile(name: string): Buffer | undefined {
  try {
    return fs.readFileSync(name);
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw new InputError(`${name} cannot be read (${messageOf(error)}).`);
  }
}

/** The file that a symbolic link leads to, whether or not it exists yet. */
function targetOf(name: string): string {
  if (!fs.lstatSync(name, { throwIfNoEntry: false })?.isSymbolicLink()) return name;
  return targetOf(resolve(fs.realpathSync(dirname(name)), fs.readlinkSync(name)));
}

/** Never replaces an earlier backup. These files hold keys, so a backup is private. */
function backUp(name: string, bytes: Buffer): string {
  for (let number = 1; ; number++) {
    const backup = `${name}.popask-backup${number === 1 ? "" : `-${number}`}`;
    if (!fs.existsSync(backup)) fs.writeFileSync(backup, bytes, { mode: 0o600, flag: "wx", flush: true });
    if (fs.readFileSync(backup).equals(bytes)) return backup;
  }
}

function swapIn(target: string, bytes: Buffer, old: fs.Stats | undefined): void {
  const temporary = `${target}.${newId("", 4)}.tmp`;
  try {
    fs.writeFileSync(temporary, bytes, { mode: 0o600, flag: "wx", flush: true });
    // Under sudo, the file must stay its owner's.
    if (old && process.getuid?.() === 0) fs.chownSync(temporary, old.uid, old.gid);
    if (old) fs.chmodSync(temporary, old.mode);
    fs.renameSync(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Replaces a file that still holds `before`, keeping its links and mode. Returns the name of the backup. */
export function replaceUserFile(name: string, before: Buffer | undefined, after: Buffer): string | undefined {
  const now = readUserFile(name);
  if (now && !before?.equals(now)) throw new Error(`Another program changed ${name} just now. Try again.`);
  const target = targetOf(name);
  makeFolder(dirname(target));
  try {
    const old = fs.statSync(target, { throwIfNoEntry: false });
    if (old && !(old.mode & 0o200)) throw new Error("the file is read-only");
    const backup = before && backUp(name, before);
    swapIn(target, after, old);
    return backup;
  } catch (error) {
    throw new Error(`${name} cannot be written (${messageOf(error)}). Make it writable, or edit it yourself.`);
  }
}
