import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const GO_BETWEENS = /^-?(sh|bash|dash|zsh|fish|env|npx|npm( exec.*)?|cmd|powershell|pwsh)(\.exe)?$/i;
const MOST_STEPS = 5;

type Describe = (pid: number) => { parent: number; name: string } | undefined;

const describeOnUnix: Describe = (pid) => {
  if (process.platform === "linux") {
    const [, name = "", parent] = /^\d+ \((.*)\) \S (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, "utf8")) ?? [];
    return { name, parent: Number(parent) };
  }
  const line = execFileSync("/bin/ps", ["-o", "ppid=,comm=", "-p", String(pid)], { encoding: "utf8" });
  const [, parent, command = ""] = /(\d+) +(.*)/.exec(line) ?? [];
  return { name: basename(command), parent: Number(parent) };
};

/** What a program printed if it succeeded, and otherwise "". A child that it leaves holding the pipe is no failure. */
export function outputOf(program: string, args: string[], timeout = 3000): string {
  // Windows looks for a program in the working folder first, and a project could hold a git.exe.
  const cwd = dirname(process.execPath);
  const { status, stdout } = spawnSync(program, args, { cwd, encoding: "utf8", windowsHide: true, timeout });
  return status === 0 ? stdout : "";
}

/** A line for each process: its name, its parent's id and its own. wmic is quicker, but newer systems lack it. */
function windowsProcessList(): string {
  const system = join(process.env.SystemRoot ?? "C:\\Windows", "System32");
  const wmic = join(system, "wbem", "wmic.exe");
  const script =
    "Get-CimInstance Win32_Process | ForEach-Object { $_.Name, $_.ParentProcessId, $_.ProcessId -join ' ' }";
  const [program, args] = existsSync(wmic)
    ? [wmic, ["process", "get", "Name,ParentProcessId,ProcessId"]]
    : [join(system, "WindowsPowerShell", "v1.0", "powershell.exe"), ["-NoProfile", "-Command", script]];
  return outputOf(program, args);
}

export function describeFromList(list: string): Describe {
  // wmic may write UTF-16.
  const rows = [...list.replaceAll("\0", "").matchAll(/^(\S.*?) +(\d+) +(\d+)\s*$/gm)];
  return (pid) => {
    const [, name, parent] = rows.find((row) => Number(row[3]) === pid) ?? [];
    return name === undefined ? undefined : { name, parent: Number(parent) };
  };
}

export function nearestNonShell(pid: number, describe: Describe, steps = MOST_STEPS): number | undefined {
  const found = steps > 0 ? describe(pid) : undefined;
  if (!found) return undefined;
  return GO_BETWEENS.test(found.name) ? nearestNonShell(found.parent, describe, steps - 1) : pid;
}

/**
 * The nearest ancestor that is not a shell. An MCP process and a hook that share it belong to one client.
 * Listing processes is slow on Windows. A process that its client starts with no shell passes `quick` to skip that.
 */
export function findHostPid({ quick = false } = {}): number | undefined {
  const isWindows = process.platform === "win32";
  if (isWindows && quick) return process.ppid;
  try {
    return nearestNonShell(process.ppid, isWindows ? describeFromList(windowsProcessList()) : describeOnUnix);
  } catch {
    // Without an answer, a hook relies on its session alone.
    return undefined;
  }
}
