import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { limits } from "../protocol/limits.ts";
import { buildApp } from "./app.ts";
import { Hub } from "./hub.ts";

async function startApp() {
  const home = mkdtempSync(join(tmpdir(), "popask-unit-"));
  const faults = [];
  const hub = new Hub({ home, endpoint: { number: 1, port: 1, secret: "s" }, log: (line) => faults.push(line) });
  hub.pages.set({ emit() {} }, "pass");
  const { server } = buildApp(hub, { build: "b", index: "page", files: new Map() });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(home, { recursive: true });
  });
  const origin = `http://127.0.0.1:${server.address().port}`;
  const startUpload = (headers) =>
    request(`${origin}/files?name=a%20b.txt`, {
      method: "POST",
      headers: { origin, authorization: "Bearer pass", ...headers },
    });
  return { hub, faults, origin, startUpload };
}

async function replyTo(outgoing) {
  const [response] = await once(outgoing, "response");
  return { status: response.statusCode, body: JSON.parse((await response.toArray()).join("")) };
}

test("an upload that a proxy sends in chunks is stored whole", async () => {
  const { hub, startUpload } = await startApp();
  const upload = startUpload();
  upload.write("one ");
  const { body } = await replyTo(upload.end("two"));
  expect(body.name).toBe("a b.txt");
  expect(readFileSync(hub.store.attachment(body.id).path, "utf8")).toBe("one two");
});

test("an upload over the limit is refused by name before it is read", async () => {
  const { startUpload } = await startApp();
  const upload = startUpload({ "content-length": limits.attachmentBytes + 1 });
  upload.flushHeaders();
  expect(await replyTo(upload)).toEqual({
    status: 413,
    body: { error: "That is over the limit of 20 MB an attachment." },
  });
});

test("a malformed or unknown address is the caller's fault, and not the hub's", async () => {
  const { faults, origin } = await startApp();
  expect((await fetch(`${origin}/r/%zz`)).status).toBe(400);
  for (const path of ["/nothing", "/assets/nothing.js", "/page", "/asker", "/files/f1", "/mockups/r1/0"])
    expect((await fetch(origin + path)).status, path).toBe(404);
  expect(faults).toEqual([]);
});

test("a socket opens only at its own two addresses", async () => {
  const { origin } = await startApp();
  for (const path of ["/", "/files", "/page/", "/asker/x"]) {
    const [error] = await once(new WebSocket(origin.replace("http", "ws") + path, { origin }), "error");
    expect(error.message, path).toContain("403");
  }
});
