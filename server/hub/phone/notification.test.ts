import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTcpServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { notificationOf, postNotification } from "./notification.ts";

const record = (id, name, project) => ({ request: { id, agent: { project } }, progress: { owner: { name } } });

async function receiver(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://me:word@127.0.0.1:${server.address().port}/topic` };
}

test("a burst names who asks, opens the oldest card, and stays within ntfy's size", () => {
  const two = [record("r1", "Codex", "/home/me/shop"), record("r2", "Gemini", "C:\\code\\blog\\")];
  expect(notificationOf(two, "https://desk.test")).toEqual({
    title: "2 agents",
    body: "2 requests are waiting: Codex in shop, Gemini in blog.",
    click: "https://desk.test/r/r1",
  });
  const many = Array.from({ length: 500 }, (_, n) => record(`r${n}`, n + "🙂".repeat(999), "🙂".repeat(999)));
  expect(Buffer.byteLength(notificationOf(many).body)).toBeLessThan(4096);
});

test("any name can be sent, and adds no header", async () => {
  const { server, url } = await receiver((_request, response) => response.end());
  const posted = postNotification(url, notificationOf([record("r1", "A\r\nClick: x", "/店")]));
  const [{ headers }] = await once(server, "request");
  expect(await posted).toBeUndefined();
  expect(headers.click).toBeUndefined();
  expect(headers.title).toBe(`=?UTF-8?B?${Buffer.from("A Click: x in 店").toString("base64")}?=`);
  expect(headers.authorization).toBe(`Basic ${btoa("me:word")}`);
});

test("a receiver that limits, redirects, is silent or is down is a named failure", async () => {
  const note = { title: "t", body: "b" };
  const answering = (...head) => receiver((_request, response) => response.writeHead(...head).end());
  const [limiting, moved] = [await answering(429, { "retry-after": "90" }), await answering(302, { location: "/" })];
  expect(await postNotification(limiting.url, note)).toEqual({ cause: "it answered 429", retryAfter: 90_000 });
  expect(await postNotification(moved.url, note)).toEqual({ cause: "it answered 302" });
  const silent = await receiver(() => {});
  expect(await postNotification(silent.url, note, 500)).toMatchObject({ mayHaveArrived: true });
  await once(silent.server.close(), "close");
  expect((await postNotification(silent.url, note)).cause).toContain("ECONNREFUSED");
});

test("a message that timed out before it was sent may be sent again", async () => {
  const neverShakesHands = createTcpServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  await once(neverShakesHands, "listening");
  onTestFinished(() => neverShakesHands.close());
  const url = `https://127.0.0.1:${neverShakesHands.address().port}/topic`;
  expect(await postNotification(url, { title: "t", body: "b" }, 50)).toMatchObject({ mayHaveArrived: false });
});
