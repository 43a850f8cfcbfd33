import { spawn } from "node:child_process";
import type { Readable } from "node:stream";

// Some clients end a server by killing its whole process tree, detached children included. So the hub and the browser
// are started by a go-between that exits, which leaves them in nobody's tree.

interface Options {
  cwd?: string;
  env: NodeJS.ProcessEnv;
  /** The program has no window, and its stdout is wanted. */
  isService?: boolean;
}

export interface Started {
  /** Only for a service. */
  stdout: Readable | null;
  /** False if the program could not start or exited with an error. It may never settle. */
  succeeded: Promise<boolean>;
}

/** The program and its arguments are never part of the script, so the shell does not interpret them. */
const SHELL_SERVICE = '"$@" &';
const SHELL_WITH_EXIT_CODE = '("$@" 3>&-; echo $? >&3) &';

/** It cannot report from outside the tree, so it stays one second to see a launcher fail. */
const NODE_GO_BETWEEN = `
const { command, args, isService } = JSON.parse(process.argv[1]);
const stdio = ["ignore", isService ? "inherit" : "ignore", "ignore"];
require("node:child_process")
  .spawn(command, args, { detached: true, windowsHide: isService, stdio })
  .on("error", () => process.exit(1))
  .on("exit", (code) => process.exit(code ?? 1))
  .on("spawn", () => setTimeout(process.exit, isService ? 0 : 1000, 0));`;

function throughShell(command: string, args: string[], { cwd, env, isService }: Options): Started {
  const shell = spawn("/bin/sh", ["-c", isService ? SHELL_SERVICE : SHELL_WITH_EXIT_CODE, "sh", command, ...args], {
    cwd,
    env,
    detached: true,
    stdio: isService ? ["ignore", "pipe", "ignore"] : ["ignore", "ignore", "ignore", "pipe"],
  });
  const exitCode = shell.stdio[3] as (Readable & { unref(): void }) | undefined;
  shell.unref();
  exitCode?.unref();
  const succeeded = new Promise<boolean>((resolve) => {
    shell.once("error", () => resolve(false));
    exitCode?.on("error", () => resolve(false)).once("data", (code) => resolve(String(code).trim() === "0"));
  });
  return { stdout: shell.stdout, succeeded };
}

function throughNode(command: string, args: string[], { cwd, env, isService = false }: Options): Started {
  const node = spawn(process.execPath, ["-e", NODE_GO_BETWEEN, JSON.stringify({ command, args, isService })], {
    cwd,
    env: { ...env, NODE_OPTIONS: "" },
    detached: true,
    windowsHide: true,
    stdio: ["ignore", isService ? "pipe" : "ignore", "ignore"],
  });
  node.unref();
  const succeeded = new Promise<boolean>((resolve) => {
    node.once("error", () => resolve(false)).once("exit", (code) => resolve(code === 0));
  });
  return { stdout: node.stdout, succeeded };
}

/** Starts a program outside this process's tree. A shell does that soonest, where there is one. */
export function startApart(command: string, args: string[], options: Options, platform = process.platform): Started {
  return (platform === "win32" ? throughNode : throughShell)(command, args, options);
}
