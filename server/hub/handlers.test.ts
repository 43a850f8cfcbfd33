import { EventEmitter } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { askerCalls, PROTOCOL } from "../protocol/asker-calls.ts";
import { pageCalls } from "../protocol/page-calls.ts";
import { choiceSpec } from "../requests/test-world.js";
import { serveAsker } from "./asker-socket.ts";
import { Hub } from "./hub.ts";
import { servePage } from "./page-socket.ts";

const agent = { id: "a1", process: "a1", role: "mcp", pid: process.pid, name: "Agent", project: "/p" };
const waiting = { agent, blocks: false, opensWindows: false };
const receipt = [{ type: "answer", holder: "r1" }];

/** A well-formed call for every handler. None of them may settle r1, whose agent is present. */
const SAMPLES = {
  asker: {
    attach: { protocol: PROTOCOL, environment: {}, agents: [agent], receipts: [receipt], doubts: [receipt] },
    ask: { ...waiting, id: "r2", spec: choiceSpec("Other?"), key: "k", follows: "r1", images: {} },
    lastSnapshot: { follows: "r1", sameTitle: "r1" },
    sourceState: { id: "r1", hasMoved: true },
    wait: { ...waiting, id: "r1", explanation: "Because." },
    report: { agent, id: "r1", status: "executed", detail: "", opensWindows: false },
    list: { agent },
    hook: { session: "s", projects: ["/p"], hostPid: 1 },
    bind: { session: "s", id: "r1", exclusive: true },
    callEnded: { caller: { session: "s", projects: [] }, call: "c", end: "ran" },
    turnEnded: { id: "r3", session: "h1", at: 1, message: "Done.", canWake: true },
    handOver: { id: "r1" },
    decisions: { query: "a" },
    passOn: { id: "r1", text: "Go on" },
    cancel: { call: 1 },
    receipt: { receipt, delivered: true },
    doubt: { receipt },
    validated: { submission: "s", objections: [{ question: "q1", message: "No." }] },
    hasPage: {},
    launch: { state: "failed" },
    pauseChanged: {},
    linkDesktop: {},
    fromDesktop: { message: { type: "resume" } },
    pair: { name: "Phone", environment: {} },
    devices: {},
    revoke: { name: "Phone" },
    checkPhone: { environment: {} },
    stop: { replaced: false },
  },
  page: {
    presence: { attentive: true },
    confirmShown: { id: "r1" },
    card: { id: "r1", withContent: true },
    draft: { id: "r1", edits: [{ field: "value", content: 1, at: 1 }] },
    answer: { id: "r1", submission: "s", answer: { indices: [7] }, comments: "", files: [] },
    explain: { id: "r1", submission: "s", index: 0, comment: "" },
    dismiss: { ids: ["r1"] },
    correct: { id: "r1", submission: "s3", answer: { indices: [0] }, comments: "", files: [] },
    message: { agent: "a1", id: "m1", text: "Hello", files: [] },
    takeBack: { agent: "a1", id: "m1" },
    passOn: { agent: "a1", id: "m1" },
    mayClose: {},
    later: {},
    isPaused: {},
    goToTerminal: { agent: "a1" },
    active: {},
    pair: {},
    history: { query: "", project: "/p", page: 0 },
    sawFailure: { id: "r1" },
    transcript: { id: "r1" },
    clearHistory: { project: "/p" },
  },
};

const SCHEMAS = { asker: askerCalls, page: pageCalls };

test.each(["asker", "page"])("every %s call has a sample that gets past its schema", (role) => {
  const reached = Object.keys(SAMPLES[role]).filter(
    (name) => SCHEMAS[role][name].safeParse(SAMPLES[role][name]).success,
  );
  expect(reached.sort()).toEqual(Object.keys(SCHEMAS[role]).sort());
});

/** A well-formed call with a field or two spoiled gets further into the hub than noise does. */
function spoiledCalls(role) {
  return Object.entries(SAMPLES[role]).map(([method, params]) => {
    const fields = fc.constantFrom("unknown", ...Object.keys(SCHEMAS[role][method].shape));
    const spoiled = fc.dictionary(fields, fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 });
    return spoiled.map((change) => ({ call: 2, method, params: { ...params, ...change } }));
  });
}

test("no frame makes a handler fault, or settles a request", async () => {
  const home = mkdtempSync(join(tmpdir(), "popask-unit-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const faults = [];
  const hub = new Hub({
    home,
    clock: { now: Date.now, at: () => () => {} },
    endpoint: { number: 1, port: 1, secret: "s" },
    log: (line) => faults.push(line),
    stop() {},
  });
  const [asker, page] = [0, 1].map(() =>
    Object.assign(new EventEmitter(), { send() {}, close() {}, ping() {}, terminate() {} }),
  );
  const send = (socket, frame) =>
    Promise.all(socket.listeners("message").map((listener) => listener(JSON.stringify(frame))));
  serveAsker(hub, asker);
  servePage(hub, page, { credentialId: "p-0123456789abcdef" }, "build");
  await send(asker, { call: 1, method: "ask", params: { ...waiting, id: "r1", spec: choiceSpec() } });

  const inherited = fc.constantFrom("constructor", "__proto__").map((method) => ({ call: 2, method, params: {} }));
  const frames = fc.oneof(fc.jsonValue(), inherited, ...spoiledCalls("asker"), ...spoiledCalls("page"));
  const property = fc.asyncProperty(frames, async (frame) => {
    await Promise.all([send(asker, frame), send(page, frame)]);
    expect(faults).toEqual([]);
  });
  await fc.assert(property, { numRuns: 3000 });
  expect(hub.services.requests.get("r1").outcome).toBeUndefined();
});

test("an asker of an earlier protocol is told to restart, and changes nothing", async () => {
  const home = mkdtempSync(join(tmpdir(), "popask-unit-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const clock = { now: Date.now, at: () => () => {} };
  const hub = new Hub({ home, clock, endpoint: { number: 1, port: 1, secret: "s" }, log() {}, stop() {} });
  const replies = [];
  const socket = Object.assign(new EventEmitter(), { send: (text) => replies.push(JSON.parse(text)) });
  serveAsker(hub, socket);
  socket.emit("message", JSON.stringify({ call: 1, method: "attach", params: { agents: [], receipts: [] } }));
  socket.emit("message", JSON.stringify({ call: 2, method: "ask", params: SAMPLES.asker.ask }));
  expect(replies.at(-1)).toMatchObject({ call: 2, error: expect.stringContaining("restart the agent") });
  expect(hub.store.ids()).toEqual([]);
});
