import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport, type StdioServerParameters } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { RequestOptions } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { CallToolResult, ClientCapabilities } from "@modelcontextprotocol/sdk/types.js";
import type { Result } from "../../server/protocol/results.ts";

export type ToolArguments = Record<string, unknown>;
export type TestAgent = Awaited<ReturnType<typeof connectAgent>>;

interface AgentOptions {
  name?: string;
  env?: Record<string, string>;
  cwd?: string;
  capabilities?: ClientCapabilities;
}

export function textOf({ content: [first] }: CallToolResult): string {
  return first?.type === "text" ? first.text : "";
}

/** A call that is still open when its test ends is no fault. */
function mayStayOpen<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

function structured(reply: CallToolResult): Result {
  if (reply.isError) throw new Error(textOf(reply));
  return reply.structuredContent as Result;
}

/** A real MCP client with the built server under it. */
export async function connectAgent(
  server: StdioServerParameters,
  { name = "test-client", env = {}, cwd, capabilities = {} }: AgentOptions = {},
) {
  const transport = new StdioClientTransport({ ...server, env: { ...server.env, ...env }, cwd, stderr: "pipe" });
  const client = new Client({ name, version: "1.0.0" }, { capabilities });
  const protocolErrors: string[] = [];
  let stderr = "";
  transport.stderr?.on("data", (chunk) => {
    stderr += chunk;
  });
  client.onerror = (error) => protocolErrors.push(error.message);
  await client.connect(transport);
  const { pid } = transport;
  if (pid === null) throw new Error(`The server has exited. ${stderr}`);
  // Listing is what makes the client check results against each output schema.
  const { tools } = await client.listTools();

  const raw = (tool: string, args: ToolArguments = {}, options: RequestOptions = {}) =>
    mayStayOpen(client.callTool({ name: tool, arguments: args }, undefined, options) as Promise<CallToolResult>);

  return {
    client,
    tools,
    pid,
    protocolErrors,
    stderr: () => stderr,
    /** The whole tool result. */
    raw,
    /** The structured result. Rejects on `isError`. */
    call: (...call: Parameters<typeof raw>) => mayStayOpen(raw(...call).then(structured)),
    async kill() {
      const closed = new Promise<void>((resolve) => {
        client.onclose = resolve;
      });
      process.kill(pid, "SIGKILL");
      await closed;
    },
  };
}
