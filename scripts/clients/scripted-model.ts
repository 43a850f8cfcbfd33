import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { ModelApi, OfferedTool, Turn } from "./model-apis.ts";
import { until } from "./until.ts";

const fullName = ({ namespace = "", name }: OfferedTool) => `${namespace} ${name}`.trim();

/** A model on loopback that holds each request until a scenario says what it does next. */
export async function startModel(api: ModelApi) {
  let held: { tools: OfferedTool[]; news: string; all: string; response: ServerResponse } | undefined;
  let calls = 0;

  function stream(response: ServerResponse, turn: Turn): void {
    const lines = api.events(turn).map((event) => {
      const name = "type" in event ? `event: ${event.type}\n` : "";
      return `${name}data: ${JSON.stringify(event)}\n\n`;
    });
    response.writeHead(200, { "content-type": "text/event-stream" }).end(lines.join(""));
  }

  const server = createServer(async (request, response) => {
    if (request.method !== "POST" || !api.path.test(request.url ?? "")) return response.writeHead(404).end();
    const body = await json(request);
    const tools = api.tools(body);
    // A client also asks for such things as a title, with no tools.
    if (tools.length === 0) stream(response, { text: "Untitled" });
    else held = { tools, response, news: JSON.stringify(api.news(body)), all: JSON.stringify(body) };
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const request = (seconds?: number) => until("the client to call the model", () => held, seconds);

  async function call(name: RegExp, args: object | string, text?: string): Promise<void> {
    const { tools, response } = await request(40);
    const tool = tools.find((each) => name.test(fullName(each)));
    // Claude Code starts its first turn while its servers are still connecting.
    const waiting = tools.find((each) => each.name === "WaitForMcpServers");
    const next = tool ? { tool, args } : waiting && { tool: waiting, args: {} };
    if (!next) throw new Error(`No tool matches ${name}. The client offers ${tools.map(fullName).join(", ")}.`);
    held = undefined;
    stream(response, { text, call: { id: `call_${++calls}`, ...next } });
    if (!tool) await call(name, args, text);
  }

  async function say(text: string): Promise<void> {
    const { response } = await request(40);
    held = undefined;
    stream(response, { text });
  }

  async function refuse(message: string): Promise<void> {
    const { response } = await request(40);
    held = undefined;
    const body = JSON.stringify({ type: "error", error: { type: "invalid_request_error", message } });
    response.writeHead(400, { "content-type": "application/json" }).end(body);
  }

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    get isAsked() {
      return held !== undefined;
    },
    /** What the model is told next, as JSON text: a tool's result, and whatever hooks have added. */
    heard: async (seconds?: number) => (await request(seconds)).news,
    /** The whole of the request, with the conversation so far. */
    heardInAll: async () => (await request()).all,
    /** For a request that the client has given up. */
    forget() {
      held = undefined;
    },
    call,
    /** Ends the turn with these words. */
    say,
    /** Ends the turn with an error from the API. */
    refuse,
    close: () => server.close().closeAllConnections(),
  };
}
