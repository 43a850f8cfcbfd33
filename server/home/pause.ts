import { join } from "node:path";
import { MINUTE } from "../protocol/limits.ts";
import { readOwnFile, saveInHome } from "./disk.ts";

const LATER_BY = 15 * MINUTE;

const pathOf = (home: string) => join(home, "paused-until");

/** When the person's pause ends, or ended. It is `Infinity` for a pause that lasts until they resume. */
export function readPause(home: string): number {
  return Number(readOwnFile(pathOf(home))?.toString()) || 0;
}

export function savePause(home: string, until: number): void {
  saveInHome(home, pathOf(home), String(until));
}

/** For the page's Later, which never shortens a pause. Returns when the pause ends. */
export function pauseForLater(home: string): number {
  const until = Math.max(readPause(home), Date.now() + LATER_BY);
  savePause(home, until);
  return until;
}
