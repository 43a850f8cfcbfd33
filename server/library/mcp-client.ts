import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport, type StdioServerParameters } from "@modelcontextprotocol/sdk/client/stdio.js";
import { thisBuild } from "../home/package.ts";
import { LONGEST_TIMER } from "../protocol/limits.ts";

export type McpClient = Awaited<ReturnType<typeof startMcpClient>>;

/** A real MCP client with popask's server under it. Its calls wait for as long as it takes. */
export async function startMcpClient(name: string, server: StdioServerParameters) {
  const client = new Client({ name, version: thisBuild().version });
  await client.connect(new StdioClientTransport({ ...server, env: { ...server.env, POPASK_WAIT_SECONDS: "0" } }));
  return {
    call: (tool: string, args: Record<string, unknown>) =>
      client.callTool({ name: tool, arguments: args }, undefined, { timeout: LONGEST_TIMER }),
    close: () => client.close(),
  };
}
