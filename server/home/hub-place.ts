// A port locks a home only within one network. A container or another machine that shares the folder has a network
// of its own, so the hub also says in a file where it runs, and touches that file for as long as it does.

import { readFileSync, readlinkSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { MINUTE, SECOND } from "../protocol/limits.ts";
import { errorCode, readOwnFile, removePath } from "./disk.ts";

const TOUCH_EVERY = 2 * SECOND;
const DEAD_AFTER = 3 * TOUCH_EVERY;
/** A file this old is not watched for a touch, which allows for clocks that differ by minutes. */
const SURELY_DEAD_AFTER = 10 * MINUTE;

export const placeFile = (home: string) => join(home, "hub-place");

const readPlace = (home: string) => readOwnFile(placeFile(home))?.toString();

/** The machine's name, then what tells its network from others. */
function thisPlace(): string {
  try {
    return `${hostname()}\n${readlinkSync("/proc/self/ns/net")} ${readFileSync("/proc/sys/kernel/random/boot_id")}`;
  } catch {
    return `${hostname()}\n`;
  }
}

/** Returns false if a hub elsewhere came first. `lost` is called if one takes over, as it may while this one is frozen. */
export function holdPlace(home: string, lost: () => void): boolean {
  const place = thisPlace();
  try {
    writeFileSync(placeFile(home), place, { flag: "wx", mode: 0o600 });
  } catch (error) {
    // On a full disk the hub must still start, to say so.
    if (errorCode(error) === "EEXIST" && readPlace(home) && readPlace(home) !== place) return false;
  }
  setInterval(() => {
    try {
      const written = readPlace(home);
      if (!written) writeFileSync(placeFile(home), place, { mode: 0o600 });
      else if (written !== place) lost();
      else utimesSync(placeFile(home), new Date(), new Date());
    } catch {
      // The disk is full, or the home is being deleted. The hub reports each of those elsewhere.
    }
  }, TOUCH_EVERY).unref();
  return true;
}

/** Throws if a hub elsewhere is using the home. A copied home, or a dead hub's, has a file that nobody touches. */
export async function refuseSharedHome(home: string): Promise<void> {
  const place = readPlace(home);
  if (!place || place === thisPlace()) return;
  const touchedAt = () => statSync(placeFile(home), { throwIfNoEntry: false })?.mtimeMs;
  const first = touchedAt() ?? 0;
  const patience = Date.now() - first > SURELY_DEAD_AFTER ? 0 : DEAD_AFTER;
  for (let waited = 0; waited < patience; waited += 100) {
    await delay(100);
    if (readPlace(home) !== place) return refuseSharedHome(home);
    if (touchedAt() === first) continue;
    throw new Error(
      `${home} is in use by a popask hub on ${place.split("\n")[0]}, outside this container or machine, and two hubs ` +
        "cannot share a home. Set POPASK_HOME here to a folder that is not shared, and run `popask connect` on your desktop.",
    );
  }
  removePath(placeFile(home));
}
