import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer, request } from "node:http";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { credential, keyFor, newPairingTicket, sign } from "../../home/credentials.ts";
import { PAIRING_HEADER, PAIRING_PATH, PASS_COOKIE } from "../../protocol/devices.ts";
import { testWorld } from "../../requests/test-world.js";
import { buildApp } from "../app.ts";
import { Hub } from "../hub.ts";
import { PublicPort } from "./public-port.ts";
import { STRANGER_LIMITS } from "./strangers.ts";

const ORIGIN = "https://desk.test";

/** A public port whose app has one route more than the hub's, as a later version's might. */
async function startPort() {
  const home = mkdtempSync(join(tmpdir(), "popask-unit-"));
  const hub = new Hub({ home, endpoint: { number: 1, port: 1, secret: "s" }, log() {} });
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const publicPort = new PublicPort(ORIGIN, port, (self) => {
    const app = buildApp(hub, { build: "b", index: "page", files: new Map() }, self);
    app.router.get("/later", (_request, response) => response.end("private"));
    return app.server;
  });
  onTestFinished(async () => {
    vi.useRealTimers();
    await publicPort.close();
    rmSync(home, { recursive: true });
  });
  expect(await publicPort.fault).toBeUndefined();

  const get = async (path, headers = {}) => {
    const [response] = await once(request({ host: "127.0.0.1", port, path, headers, agent: false }).end(), "response");
    return `${response.statusCode} ${(await response.toArray()).join("")}`;
  };
  const socket = (path) => new WebSocket(`ws://127.0.0.1:${port}${path}`, { origin: ORIGIN });
  return { hub, port, get, socket };
}

test("any route but the static ones needs the pass of a device that is paired now", async () => {
  const { hub, get, socket } = await startPort();
  const [phone, local] = [hub.devices.admit(newPairingTicket("s").id, "Phone"), hub.devices.admit("w-1-1", "Desk")];
  const as = (device) => ({ cookie: `a=b; ${PASS_COOKIE}=${hub.phones.passFor(device)}` });
  const forwarded = { host: "localhost", "x-forwarded-for": "127.0.0.1", "tailscale-user-login": "owner" };
  expect(await get("/r/r1")).toBe("200 page");
  for (const path of ["/later", "/files/f1", "/asker", "/page", "/assets/../later", "/r/x/../../later", "/nothing"]) {
    for (const headers of [{}, forwarded, as(local)]) expect(await get(path, headers), path).toMatch(/^401/);
  }
  for (const path of ["/asker", "/later", "/"]) expect((await once(socket(path), "error"))[0].message).toContain("403");
  expect(await get("/later", as(phone))).toBe("200 private");
  expect(await get("/asker", as(phone))).toMatch(/^404/);
  expect(await get("/later", { ...as(phone), origin: "https://other.test" })).toMatch(/^403/);
  hub.devices.revoke("Phone");
  expect(await get("/later", as(phone))).toMatch(/^401/);
});

test("only a paired device's own proof gets the pairing cookie, which restores its token until it is revoked", async () => {
  const { hub, port } = await startPort();
  const [phone, local] = [hub.devices.admit(newPairingTicket("s").id, "Phone"), hub.devices.admit("w-1-1", "Desk")];
  const post = (headers) =>
    fetch(`http://127.0.0.1:${port}${PAIRING_PATH}`, { method: "POST", headers: { origin: ORIGIN, ...headers } });
  const proofOf = ({ id }) => ({ [PAIRING_HEADER]: `${id}.${sign(keyFor("s", id), PAIRING_PATH)}` });
  const onlyPass = { cookie: `${PASS_COOKIE}=${hub.phones.passFor(phone)}` };
  for (const headers of [{}, onlyPass, proofOf(local), { [PAIRING_HEADER]: `${phone.id}.wrong` }])
    expect((await post(headers)).status, JSON.stringify(headers)).toBe(401);

  const [cookie, ...attributes] = (await post(proofOf(phone))).headers.get("set-cookie").split("; ");
  expect(attributes).toEqual(expect.arrayContaining(["HttpOnly", "Secure", "SameSite=Strict", "Path=/pairing"]));
  expect(await (await post({ cookie })).text()).toBe(credential("s", phone.id));
  expect((await post({ cookie, origin: "https://other.test" })).status).toBe(403);
  hub.devices.revoke("Phone");
  expect((await post({ cookie })).status).toBe(401);
});

test("plain http and a foreign Host are refused by name", async () => {
  const { get } = await startPort();
  expect(await get("/", { "x-forwarded-proto": "http" })).toMatch(/^403.*Plain http/);
  expect(await get("/", { origin: "http://desk.test" })).toMatch(/^403.*Plain http/);
  expect(await get("/", { host: "other.test", "x-forwarded-host": "desk.test" })).toMatch(/^403.*Host/);
  expect(await get("/", { host: "Desk.test:443" })).toBe("200 page");
});

test("connections with no credential are limited in number, size and time", async () => {
  const { port, get, socket } = await startPort();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const closings = [];
  for (let count = 0; count < STRANGER_LIMITS.count; count++) {
    const idle = connect(port, "127.0.0.1").resume();
    await once(idle, "connect");
    closings.push(once(idle, "close"));
  }
  expect(await get("/")).toBe("200 page");
  await closings[0];

  const talker = socket("/page");
  await once(talker, "open");
  talker.send(Buffer.alloc(2 * STRANGER_LIMITS.bytes), { fin: false });
  expect((await once(talker, "close"))[0]).toBe(1006);

  vi.advanceTimersByTime(STRANGER_LIMITS.time);
  await Promise.all(closings);
});

test("a port that is taken is named, taken over once it is free, and closed when the setting goes", async () => {
  const home = mkdtempSync(join(tmpdir(), "popask-unit-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const other = createServer().listen(0, "127.0.0.1");
  await once(other, "listening");
  const { port } = other.address();
  writeFileSync(join(home, "config.json"), JSON.stringify({ public_url: ORIGIN, public_port: port }));
  const { clock } = testWorld();
  const { phones } = new Hub({ home, clock, endpoint: { number: 1, port: 1, secret: "s" }, log() {} });
  phones.start(() => createHttpServer((_request, response) => response.end("hub")));
  await expect(phones.pair()).rejects.toThrow(`POPASK_PUBLIC_PORT ${port} is taken`);

  const fetched = () => fetch(`http://127.0.0.1:${port}`).then((response) => response.text());
  await once(other.close(), "close");
  clock.advance(5000);
  await expect.poll(fetched).toBe("hub");
  rmSync(join(home, "config.json"));
  await phones.configure();
  await expect(fetched()).rejects.toThrow();
});
