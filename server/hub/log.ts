import { appendFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { sourceFrames } from "./source-frames.ts";

const LARGEST_LOG = 256 * 1024;
const LONGEST_LINE = 2000;

/** Takes events, ids and faults. Never give it a secret, or text from an agent or a person. */
export type Log = (line: string) => void;

export function openLog(home: string): Log {
  const path = join(home, "hub.log");
  return (line) => {
    try {
      if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_LOG) renameSync(path, `${path}.old`);
      appendFileSync(path, `${new Date().toISOString()} ${line.slice(0, LONGEST_LINE)}\n`, { mode: 0o600 });
    } catch {
      // A full disk must not stop the hub from telling people that the disk is full.
    }
  };
}

/** Where a fault happened, without its message, which might quote the input. A system's error holds only paths. */
export function faultLine(error: unknown): string {
  if (!(error instanceof Error)) return "fault";
  const fromSystem = "syscall" in error || "syscall" in Object(error.cause);
  return [`fault: ${fromSystem ? error.message : error.name}`, ...sourceFrames(error)].join(" at ");
}
