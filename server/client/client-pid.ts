import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

const GO_BETWEENS = /^-?(sh|bash|dash|zsh|fish|env|npx|npm( exec.*)?)$/;
const MOST_STEPS = 5;

function describe(pid: number): { parent: number; name: string } {
  if (process.platform === "linux") {
    const [, name = "", parent] = /^\d+ \((.*)\) \S (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, "utf8")) ?? [];
    return { name, parent: Number(parent) };
  }
  const line = execFileSync("/bin/ps", ["-o", "ppid=,comm=", "-p", String(pid)], { encoding: "utf8" });
  const [, parent, command = ""] = /(\d+) +(.*)/.exec(line) ?? [];
  return { name: basename(command), parent: Number(parent) };
}

/** The nearest ancestor that is not a shell. An MCP process and a hook that share it belong to one client. */
export function clientPid(): number | undefined {
  if (process.platform === "win32") return process.ppid;
  try {
    let pid = process.ppid;
    for (let step = 0; step < MOST_STEPS; step++) {
      const { parent, name } = describe(pid);
      if (!GO_BETWEENS.test(name)) return pid;
      pid = parent;
    }
  } catch {
    // Without an answer, a hook relies on its session alone.
  }
  return undefined;
}
