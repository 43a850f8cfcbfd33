import { join } from "node:path";
import { errorCode, readOwnFile } from "./disk.ts";

export function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

export function pidFile(home: string, endpoint: number): string {
  return join(home, "endpoints", `${endpoint}.pid`);
}

/** The process id of the hub that last bound this endpoint, unless that hub left in good order. */
export function recordedHubPid(home: string, endpoint: number): number | undefined {
  try {
    return Number(readOwnFile(pidFile(home, endpoint))) || undefined;
  } catch {
    // The file is only a hint, so one that cannot be read must not stop a question.
    return undefined;
  }
}

/** A hint that tells a stalled hub from a silent stranger. It is no lock: if it is stale, an asker only waits longer. */
export function hubLives(home: string, endpoint: number): boolean {
  return isAlive(recordedHubPid(home, endpoint) ?? 0);
}
