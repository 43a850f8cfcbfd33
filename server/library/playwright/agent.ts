import { execFile } from "node:child_process";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { getDefaultEnvironment, StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { thisBuild } from "../../home/package.ts";
import { LONGEST_TIMER } from "../../protocol/limits.ts";
import type { PopaskHome } from "./home.ts";

export interface BuiltInAgent {
  call(tool: string, args: Record<string, unknown>): Promise<unknown>;
  close(): Promise<void>;
}

/** Runs the hook as Claude Code does, and resolves to what it printed. */
export function runHook(
  { command, args, env }: PopaskHome["server"],
  event: object,
  flags: string[],
  signal: AbortSignal,
) {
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

/** A real MCP client with popask's server under it. */
export async function startAgent(server: PopaskHome["server"], name: string, cwd: string): Promise<BuiltInAgent> {
  const client = new Client({ name, version: thisBuild().version });
  const env = { ...server.env, POPASK_WAIT_SECONDS: "0" };
  await client.connect(new StdioClientTransport({ ...server, env, cwd, stderr: "ignore" }));
  return {
    call: (name, args) => client.callTool({ name, arguments: args }, undefined, { timeout: LONGEST_TIMER }),
    close: () => client.close(),
  };
}
