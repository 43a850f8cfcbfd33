import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { thisBuild } from "../../home/package.ts";
import { LONGEST_TIMER } from "../../protocol/limits.ts";
import type { PopaskHome } from "./home.ts";

export interface BuiltInAgent {
  call(tool: string, args: Record<string, unknown>): Promise<unknown>;
  close(): Promise<void>;
}

/** A real MCP client with popask's server under it. */
export async function startAgent(server: PopaskHome["server"]): Promise<BuiltInAgent> {
  const client = new Client({ name: "Agent", version: thisBuild().version });
  const env = { ...server.env, POPASK_WAIT_SECONDS: "0" };
  await client.connect(new StdioClientTransport({ ...server, env, stderr: "ignore" }));
  return {
    call: (name, args) => client.callTool({ name, arguments: args }, undefined, { timeout: LONGEST_TIMER }),
    close: () => client.close(),
  };
}
