import { type SpawnOptionsWithoutStdio, spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

interface StartOptions extends SpawnOptionsWithoutStdio {
  /** All of stdin. `null` leaves it open. */
  input?: string | null;
}

export interface Ended {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Starts a program. `done` resolves with its exit code and all that it wrote. */
export function start(command: string, args: string[], { input = "", ...options }: StartOptions = {}) {
  const child = spawn(command, args, options);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  // A program may exit without reading its input.
  child.stdin.on("error", () => {});
  if (input !== null) child.stdin.end(input);
  const done = new Promise<Ended>((resolve) => child.on("close", (code) => resolve({ code, ...output })));
  return { child, output, done };
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container, nothing may reap a detached process.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** The process ids of every hub that this home has had, oldest first. */
export function hubPids(home: string): number[] {
  const log = join(home, "hub.log");
  const text = existsSync(log) ? readFileSync(log, "utf8") : "";
  return [...text.matchAll(/started: .* pid (\d+)/g)].map((match) => Number(match[1]));
}

export function latestHubPid(home: string): number {
  const pid = hubPids(home).at(-1);
  if (pid === undefined) throw new Error(`No hub has started in ${home}.`);
  return pid;
}

export function killHub(home: string): void {
  process.kill(latestHubPid(home), "SIGKILL");
}

/** A `POPASK_BROWSER` that notes each link it is given, and then runs the shell command `after`. */
export function recordingLauncher(folder: string, after = "") {
  const [program, record] = [join(folder, "launcher.sh"), join(folder, "launches.txt")];
  writeFileSync(record, "");
  writeFileSync(program, `#!/bin/sh\necho "$1" >> '${record}'\n${after}\n`, { mode: 0o755 });
  // Otherwise a launch would wait for a pause in whatever is typed on some other display of this machine.
  const env = { POPASK_BROWSER: program, POPASK_WINDOW: "now" };
  return { env, links: () => readFileSync(record, "utf8").split("\n").filter(Boolean) };
}
