import { join } from "node:path";
import { DAY, limits } from "../protocol/limits.ts";
import { readOwnFile, replaceFile } from "./disk.ts";
import { readSettings, type Settings } from "./settings.ts";

const fileIn = (home: string) => join(home, "keep-days");
const spanOf = (days: number) => (days === 0 ? Infinity : days * DAY);

/** The next hub may be started by a program that lacks this setting, and must not delete what it was meant to keep. */
export function rememberKeepDays({ home, keepDays }: Settings): void {
  if (keepDays === undefined || readOwnFile(fileIn(home))?.toString() === String(keepDays)) return;
  replaceFile(fileIn(home), String(keepDays), { flush: true });
}

/** How long settled requests are kept: the longer of this process's setting and the one that was last given. */
export function keptFor(home: string, env = process.env): number {
  const { keepDays } = readSettings({ ...env, POPASK_HOME: home });
  const remembered = readOwnFile(fileIn(home))?.toString();
  // A damaged file deletes nothing.
  const lastGiven = remembered === undefined ? 0 : spanOf(Number(remembered) || 0);
  return Math.max(keepDays === undefined ? limits.keptFor : spanOf(keepDays), lastGiven);
}
