import { type CallToolResult, type ListToolsResult, Server, type ServerContext } from "@modelcontextprotocol/server";
import { inputSchema, readArguments } from "../asker/arguments/read.ts";
import type { PlainSchema } from "../asker/arguments/schema.ts";
import type { HubClient } from "../asker/hub-client.ts";
import { thisBuild } from "../home/package.ts";
import { type ConnectedHost, hostOfClient, waitBudget } from "../hosts/index.ts";
import { strings } from "../hosts/shared/hook-format.ts";
import { SECOND } from "../protocol/limits.ts";
import { agentFor } from "./agents.ts";
import { mayLackProject, Projects } from "./projects.ts";
import { errorResult, toolResult } from "./results.ts";
import type { Tool } from "./tool.ts";
import { enabledTools, instructionsFor } from "./tools/index.ts";
import type { WrittenResults } from "./written-results.ts";

const PROGRESS_EVERY = 10 * SECOND;
const CLIENT_INFO = "io.modelcontextprotocol/clientInfo";

function withProject(schema: PlainSchema): PlainSchema {
  const project_directory = { type: "string", description: "Absolute path of the project you work in" };
  return { ...schema, properties: { ...schema.properties, project_directory } };
}

function listing(tools: Tool[], host: ConnectedHost) {
  const { askUserName = "ask_user" } = host;
  const asksForProject = mayLackProject(host);
  return tools.map((tool) => ({
    name: tool.name === "ask_user" ? askUserName : tool.name,
    description: tool.description,
    inputSchema: asksForProject && tool.makesRequest ? withProject(inputSchema(tool.input)) : inputSchema(tool.input),
    outputSchema: tool.output,
    // Asking changes nothing in the project, and some clients refuse to run a tool unattended without this.
    annotations: { readOnlyHint: true },
    _meta: { "anthropic/alwaysLoad": true },
  }));
}

/** Keeps a client's idle clock from running out. Returns the way to stop. */
function sendProgress({ mcpReq }: ServerContext): () => void {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return () => {};
  let progress = 0;
  const timer = setInterval(() => {
    progress += PROGRESS_EVERY / SECOND;
    const params = { progressToken, progress, message: "Waiting for the person to answer" };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => clearInterval(timer));
  }, PROGRESS_EVERY);
  return () => clearInterval(timer);
}

/** With a wrong setting there is no hub client. The server still starts, so that each call can name the fault. */
export function createServer(hub: HubClient | Error, written: WrittenResults): Server {
  const tools = enabledTools(hub instanceof Error ? undefined : hub.settings.tools);
  const options = { capabilities: { tools: {} }, instructions: instructionsFor(tools) };
  const server = new Server({ name: "popask", version: thisBuild().version }, options);
  const projects = new Projects(server);

  const clientOf = ({ mcpReq }: ServerContext) => {
    // Protocol 2026-07-28 has no `initialize`, and names the client in each request.
    const envelope = mcpReq.envelope as Record<string, { name?: string } | undefined> | undefined;
    return hostOfClient(envelope?.[CLIENT_INFO]?.name ?? server.getClientVersion()?.name);
  };

  async function call(tool: Tool, sent: unknown, context: ServerContext, hub: HubClient): Promise<CallToolResult> {
    const { id, signal, _meta } = context.mcpReq;
    const client = clientOf(context);
    const budget = waitBudget(client, _meta?.progressToken !== undefined, hub.settings.waitSeconds);
    const until = budget === Infinity ? undefined : Date.now() + budget;
    const { input, who } = readArguments(tool, sent, { fromModel: true });
    const project = await projects.of(client, who.project_directory, who.conversation_id);
    const answer = await tool.run(input, {
      hub,
      signal,
      until,
      startedByPerson: client.startedByPerson,
      root: await projects.root(),
      agent: agentFor(client.label, project, who.conversation_id, strings(client.sessionOfCall?.(_meta ?? {}))[0]),
    });
    // By then the SDK has either written the result or, if the call was cancelled, dropped it.
    setImmediate(() => {
      hub.confirm(answer.receipt, !signal.aborted);
      if (!signal.aborted && !client.cancelsAfterSuccess) written.add(id, () => hub.doubt(answer.receipt));
    });
    // A result made without the hub lacks the field that the choice tools promise.
    if (tool.output) answer.result.action ??= "pending";
    return toolResult(answer, hub);
  }

  server.setRequestHandler("tools/list", (_request, context) => {
    return { tools: listing(tools, clientOf(context)) } as ListToolsResult;
  });

  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const tool = tools.find(({ name }) => name === params.name.replace(/^ask_user_popup$/, "ask_user"));
    if (hub instanceof Error) return errorResult(hub, params.name);
    if (!tool)
      return errorResult(`no such tool. The tools are ${tools.map(({ name }) => name).join(", ")}.`, params.name);
    const stopProgress = sendProgress(context);
    try {
      return await call(tool, params.arguments, context, hub);
    } catch (error) {
      return errorResult(error, params.name, tool);
    } finally {
      stopProgress();
    }
  });
  return server;
}
