import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";

function readProcessFile(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    // The process has just ended, or is another user's.
    return "";
  }
}

/** The command line of each process that names `folder` there or in its environment. Empty on a system with no /proc. */
function processesUsing(folder) {
  const pids = existsSync("/proc") ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];
  return pids
    .filter((pid) => ["cmdline", "environ"].some((name) => readProcessFile(pid, name).includes(folder)))
    .map((pid) => readProcessFile(pid, "cmdline").replaceAll("\0", " "));
}

export const makeFolder = () => realpathSync(mkdtempSync(join(tmpdir(), "popask-test-")));

export async function removeFolder(folder) {
  // A program's helpers can outlive it. Chromium's write to its profile after the browser has exited.
  await expect.poll(() => processesUsing(folder), "no process is left behind").toEqual([]);
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
