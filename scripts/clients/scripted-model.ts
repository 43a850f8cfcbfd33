import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { messageOf } from "../../server/protocol/errors.ts";
import type { ModelApi, OfferedTool, Turn } from "./model-apis.ts";

/** Some clients have an ask_user of their own, so popask's is known by its server's name. */
const isAskUser = ({ namespace = "", name }: OfferedTool) => /popask.*ask_user(_popup)?$/.test(`${namespace} ${name}`);

/** A model on loopback that asks `question` through popask, and then repeats the result that it was given. */
export async function startModel(api: ModelApi, question: object) {
  const seen: { offered: string[]; called?: string; result?: string } = { offered: [] };

  function nextTurn(body: unknown): Turn {
    const result = api.result(body);
    if (result !== undefined) {
      seen.result = typeof result === "string" ? result : JSON.stringify(result);
      return { text: `The tool returned: ${seen.result}` };
    }
    const tools = api.tools(body);
    const tool = tools.find(isAskUser);
    seen.offered.push(...tools.map(({ name }) => name));
    // A client also asks for such things as a title, with no tools.
    if (!tool) return { text: "No popask tool was offered." };
    seen.called = tool.name;
    return { tool, args: question };
  }

  const server = createServer(async (request, response) => {
    if (request.method !== "POST" || !api.path.test(request.url ?? "")) return response.writeHead(404).end();
    try {
      const events = api.events(nextTurn(await json(request)));
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
    } catch (error) {
      response.writeHead(400).end(`The scripted model could not read this request: ${messageOf(error)}`);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { seen, url: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}
