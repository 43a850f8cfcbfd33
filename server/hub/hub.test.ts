import { EventEmitter } from "node:events";
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { askerCalls } from "../protocol/asker-calls.ts";
import { DAY } from "../protocol/limits.ts";
import { pageCalls } from "../protocol/page-calls.ts";
import { choiceSpec } from "../requests/test-world.js";
import { serveAsker } from "./asker-socket.ts";
import { FileStore } from "./file-store.ts";
import { Hub } from "./hub.ts";
import { openLog } from "./log.ts";
import { servePage } from "./page-socket.ts";
import { prune } from "./prune.ts";

const agent = { id: "a1", process: "a1", pid: process.pid, name: "Agent", project: "/p" };
const request = (id) => ({
  id,
  agent,
  spec: choiceSpec(),
  createdAt: 1,
  expiresAt: 2e12,
  fingerprint: "f",
  images: {},
});
let home = "";

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "popask-unit-"));
});
afterEach(() => rmSync(home, { recursive: true }));

test("no frame makes a socket handler fault, or settles a request", async () => {
  const faults = [];
  const clock = { now: Date.now, at: () => () => {} };
  const hub = new Hub({
    home,
    clock,
    endpoint: { number: 1, port: 1, secret: "s" },
    log: (line) => faults.push(line),
    stop() {},
  });
  const [asker, page] = [0, 1].map(() => Object.assign(new EventEmitter(), { send() {} }));
  const send = (socket, frame) =>
    Promise.all(socket.listeners("message").map((listener) => listener(JSON.stringify(frame))));
  serveAsker(hub, asker);
  servePage(hub, page, "p-0123456789abcdef", "build");
  const wait = { agent, blocks: false, opensWindows: false };
  await send(asker, { call: 1, method: "ask", params: { ...wait, id: "r1", spec: choiceSpec() } });

  // Valid calls with one field spoiled get further into the hub than noise does.
  const valid = {
    ...wait,
    id: "r1",
    submission: "s",
    comments: "",
    files: [],
    index: 0,
    comment: "",
    query: "",
    page: 0,
    ids: [],
  };
  const fields = [
    ...Object.keys(valid),
    "spec",
    "answer",
    "draft",
    "receipt",
    "explanation",
    "question",
    "follows",
    "key",
  ];
  const spoiled = fc.dictionary(fc.constantFrom(...fields), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 });
  const methods = fc.constantFrom(...Object.keys({ ...askerCalls, ...pageCalls }), "constructor", "__proto__");
  const call = fc.record({
    call: fc.nat(),
    method: methods,
    params: spoiled.map((change) => ({ ...valid, ...change })),
  });
  const property = fc.asyncProperty(fc.oneof(fc.jsonValue(), call, call), async (frame) => {
    await Promise.all([send(asker, frame), send(page, frame)]);
    expect(faults).toEqual([]);
  });
  await fc.assert(property, { seed: 11, numRuns: 2000 });
  expect(hub.services.requests.get("r1").outcome).toBeUndefined();
});

test("on disk the first outcome wins", () => {
  const store = new FileStore(home, () => {});
  store.create(request("r1"));
  store.settle("r1", { status: "skipped", at: 1 });
  expect(store.settle("r1", { status: "answered", at: 2 })).toEqual({ status: "skipped", at: 1 });
});

test("a damaged outcome never reopens its request, and a newer format is left alone", () => {
  const store = new FileStore(home, () => {});
  for (const id of ["damaged", "newer", "sound"]) store.create(request(id));
  writeFileSync(store.path("damaged", "outcome.json"), "");
  writeFileSync(store.path("newer", "request.json"), '{"format":2}');
  writeFileSync(store.path("sound", "progress.json"), "[]");
  expect(store.active().map((record) => record.request.id)).toEqual(["sound"]);
  expect(store.ids().sort()).toEqual(["newer", "sound"]);
  expect(readdirSync(join(home, "unreadable"))).toHaveLength(2);
});

test("pruning takes what was settled over 30 days ago, and nothing else", async () => {
  const store = new FileStore(home, () => {});
  for (const id of ["old", "open", "recent"]) store.create(request(id));
  for (const [id, days] of [
    ["old", 31],
    ["recent", 29],
  ]) {
    store.settle(id, { status: "skipped", at: 1 });
    const time = new Date(Date.now() - days * DAY);
    utimesSync(store.path(id, "outcome.json"), time, time);
  }
  await prune(store, Date.now(), () => {});
  expect(store.ids().sort()).toEqual(["open", "recent"]);
  expect(existsSync(join(home, "active", "old"))).toBe(false);
});

test("the log stays bounded", () => {
  const log = openLog(home);
  for (let line = 0; line < 1000; line++) log(`${line} ${"x".repeat(5000)}`);
  expect(readdirSync(home).map((name) => statSync(join(home, name)).size < 300_000)).toEqual([true, true]);
  expect(readFileSync(join(home, "hub.log"), "utf8")).toContain(" 999 x");
});
