import { execFile } from "node:child_process";
import { getDefaultEnvironment } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { PopaskHome } from "./home.ts";

/** Runs the hook as Claude Code does, and resolves to what it printed. */
export function runHook(server: PopaskHome["server"], event: object, flags: string[], signal: AbortSignal) {
  const { command, args, env } = server;
  return new Promise<{ stdout: string; stderr: string }>((resolve, reject) => {
    const options = { env: { ...getDefaultEnvironment(), ...env }, signal };
    const hook = execFile(command, [...args, "hook", "claude-code", ...flags], options, (error, stdout, stderr) => {
      // The hook exits with 2 to wake its agent. After a fault it exits with 0, and only says so.
      if (error && error.code !== 2) reject(error);
      else if (!error && /^popask hook: \w*Error/m.test(stderr)) reject(new Error(stderr.trim()));
      else resolve({ stdout, stderr });
    });
    hook.stdin?.on("error", () => {}).end(JSON.stringify(event));
  });
}
