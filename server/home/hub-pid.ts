import { readFileSync } from "node:fs";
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

/** Whether the process that last bound this endpoint is still there, however slow. It tells a stalled hub from a stranger. */
export function hubLives(home: string, endpoint: number): boolean {
  const pid = recordedHubPid(home, endpoint) ?? 0;
  if (process.platform !== "linux") return isAlive(pid);
  // Linux also shows when the id has passed to another program, or to a dead process that nobody has reaped.
  return readCommandLine(pid).includes("hub.cjs");
}

function readCommandLine(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8");
  } catch {
    return "";
  }
}
