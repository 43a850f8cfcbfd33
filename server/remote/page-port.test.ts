import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { PORTS } from "../home/endpoint.ts";
import { PagePort } from "./page-port.ts";

/** A page's port in front of a hub that answers everything with a script and a cookie. */
async function start() {
  const [requests, calls] = [[], []];
  const hub = createServer((request, response) => {
    requests.push(request);
    response.writeHead(200, { "content-type": "text/javascript", "set-cookie": "session=far" }).end("far()");
  });
  new WebSocketServer({ server: hub }).on("connection", (socket) => socket.on("message", (data) => socket.send(data)));
  await once(hub.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void hub.close());
  const page = new PagePort({
    name: "devbox",
    assets: { build: "", index: "<html><head></head>", files: new Map() },
    link: () => ({ open: () => connect(hub.address().port, "127.0.0.1") }),
    pageCalled: (method) => calls.push(method),
  });
  const listen = () => page.listen(randomInt(...PORTS));
  await listen().catch(listen);
  return { origin: page.origin, requests, calls };
}

test("cookies pass in neither direction, and no reply of the far hub's is a script", async () => {
  const { origin, requests } = await start();
  const { headers } = await fetch(`${origin}/files/f1`, { headers: { cookie: "session=near" } });
  expect(requests[0].headers).not.toHaveProperty("cookie");
  expect(headers.get("set-cookie")).toBeNull();
  expect(headers.get("content-type")).toBe("application/json");
});

test("the page and its scripts never come from the far hub", async () => {
  const { origin, requests } = await start();
  expect(await (await fetch(origin)).text()).toContain('data-machine="devbox"');
  expect((await fetch(`${origin}/assets/other.js`)).status).toBe(404);
  expect(requests).toEqual([]);
});

test("only the page itself gets a socket, and the desktop hears its Later", async () => {
  const { origin, calls } = await start();
  const address = `${origin.replace("http", "ws")}/page`;
  await expect(once(new WebSocket(address, { origin: "http://127.0.0.1:1" }), "open")).rejects.toThrow();
  const socket = new WebSocket(address, { origin });
  await once(socket, "open");
  socket.send(JSON.stringify({ call: 1, method: "later", params: {} }));
  await once(socket, "message");
  socket.terminate();
  expect(calls).toEqual(["later"]);
});
