import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseSpec } from "../protocol/kinds/index.ts";
import { FileStore } from "./file-store.ts";
import { History } from "./history.ts";

const agent = { id: "a1", process: "a1", role: "mcp", pid: 1, name: "Codex", project: "/shop" };

function setUp({ present = true, onItsWay = [] } = {}) {
  const home = mkdtempSync(join(tmpdir(), "popask-unit-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const store = new FileStore(home, () => {});
  const history = new History({
    store,
    isPresent: () => present,
    isOnItsWay: (id) => onItsWay.includes(id),
    removed() {},
    forgetDeliveredMessages() {},
    failed() {},
  });
  function add(id, spec, { outcome, follows, progress = { deliveredAt: 2 } }) {
    store.create({
      id,
      spec: parseSpec(spec),
      agent,
      follows,
      createdAt: 1,
      expiresAt: 9,
      fingerprint: id,
      images: {},
    });
    if (!outcome) return;
    store.settle(id, { status: "answered", at: 2, ...outcome });
    store.saveProgress(id, { owner: agent, thread: [], ...progress });
  }
  const round = (id, answer, more) =>
    add(id, { kind: "feedback", summary: id }, { outcome: answer && { answer }, ...more });
  const find = async (query, more) => (await history.page({ query, page: 0, ...more })).items.map(({ id }) => id);
  const clear = async (scope = {}) =>
    history.clear({ ...scope, ids: (await history.clear({ ...scope, countOnly: true })).ids });
  return { store, history, clear, add, round, find };
}

const filler = "word ".repeat(200);

test("a search covers all that was asked and answered", async () => {
  const { add, find } = setUp();
  const options = [{ label: "Vitest" }, { label: "Jest", description: "Café", preview: `${filler}snapshot` }];
  const thread = [{ id: "e1", about: { index: 1, label: "Jest" }, comment: "Slower?", text: "Somewhat." }];
  add(
    "choice",
    { kind: "choice", multiple: false, title: "Runner?", description: `${filler}monorepo`, options },
    {
      outcome: { answer: { indices: [0] }, comments: `${filler}afterthought` },
      progress: { deliveredAt: 2, thread },
    },
  );
  add(
    "approval",
    { kind: "approval", title: "Run?", preview: { format: "text", body: "one\nrm -rf build" } },
    {
      outcome: { status: "approved", answer: { body: "one\nrm -rf dist", diff: "" } },
    },
  );
  for (const query of ["jest", "cafe", "snapshot", "MONOREPO vitest", "afterthought", "slower somewhat"]) {
    expect(await find(query), query).toEqual(["choice"]);
  }
  for (const query of ["-rf build", "dist", "approved"]) expect(await find(query), query).toEqual(["approval"]);
  expect(await find("monorepo dist")).toEqual([]);
});

test("typing on does not read again what a shorter search ruled out", async () => {
  const { store, round, find } = setUp();
  round("first", { text: `${filler}zebra`, done: true });
  await find("qu");
  const read = vi.spyOn(store, "read");
  expect(await find("quokka")).toEqual([]);
  expect(read).not.toHaveBeenCalled();
  expect(await find("zebra")).toEqual(["first"]);
});

test("a clear keeps uncollected answers and exchanges that go on, and counts both", async () => {
  const { store, history, clear, round, find } = setUp();
  const [more, done] = [false, true].map((done) => ({ text: "Reply", done }));
  round("ended1", more);
  round("ended2", done, { follows: "ended1" });
  round("open1", more);
  round("open2", undefined, { follows: "open1" });
  round("working1", more);
  round("working2", more, { follows: "working1" });
  round("uncollected", done, { progress: {} });
  expect(await find("", { uncollected: true })).toEqual(["uncollected"]);
  expect(await history.clear({ countOnly: true })).toMatchObject({ deleted: 2, kept: 4 });
  expect(store.ids()).toHaveLength(7);
  expect(await clear()).toMatchObject({ deleted: 2, kept: 4 });
  expect(store.ids().sort()).toEqual(["open1", "open2", "uncollected", "working1", "working2"]);
});

test("an exchange ends with its agent", async () => {
  const { clear, round } = setUp({ present: false });
  round("last", { text: "Reply", done: false });
  expect(await clear()).toMatchObject({ deleted: 1, kept: 0 });
});

test("a failure is found again after a restart, until it has been seen", () => {
  const { store, add } = setUp();
  const report = { status: "execute_failed", at: 3 };
  add(
    "push",
    { kind: "approval", title: "Push?", preview: { format: "text", body: "git push" } },
    {
      outcome: { status: "approved" },
      progress: { deliveredAt: 2, report: { ...report, unseen: true } },
    },
  );
  expect(new FileStore(store.home, () => {}).unseenFailures()).toMatchObject([{ request: { id: "push" } }]);
  store.saveProgress("push", { owner: agent, thread: [], deliveredAt: 2, report });
  expect(store.unseenFailures()).toEqual([]);
});

test("notes on passages are searched and copied, and where a preview was read is not", async () => {
  const { add, history, find } = setUp();
  const source = { path: "plan.md", directory: "/checkout", boundary: "/checkout", digest: "abc123" };
  const annotations = [{ comment: "Too risky", quote: "Drop it", line: 1, end_line: 1 }];
  add(
    "plan",
    { kind: "approval", title: "Plan", preview: { format: "text", body: "Drop it" }, source },
    { outcome: { status: "rejected", answer: { annotations } } },
  );
  expect(await find("risky")).toEqual(["plan"]);
  expect(history.transcript({ id: "plan" })).toBe(
    "Plan\nDrop it\nplan.md\n\nRejected: With 1 note\nNote 1, on line 1:\n> Drop it\n\nToo risky",
  );
});

test("a request that cannot be read just now hides no other, and is listed once it can be", async () => {
  const { store, round, find } = setUp();
  for (const id of ["busy", "sound"]) round(id, { text: "Reply", done: true });
  const read = store.read.bind(store);
  const spy = vi.spyOn(store, "read").mockImplementation((id) => (id === "busy" ? expect.fail("EACCES") : read(id)));
  expect(await find("")).toEqual(["sound"]);
  spy.mockRestore();
  expect(await find("")).toHaveLength(2);
});

test("a clear spares an answer that falls into doubt while the clear runs", async () => {
  const { store, history, clear, round } = setUp();
  for (const id of ["first", "second"]) round(id, { text: "Reply", done: true });
  const remove = store.remove.bind(store);
  vi.spyOn(store, "remove").mockImplementationOnce((id) => {
    remove(id);
    store.saveProgress("second", { owner: agent, thread: [], mayRepeat: true });
    history.forget("second");
  });
  expect(await clear()).toMatchObject({ deleted: 1 });
  expect(store.ids()).toEqual(["second"]);
});

test("an entry holds what was explained on the card that it replaced", async () => {
  const { add, find, history } = setUp();
  const spec = { kind: "choice", multiple: false, title: "Runner?", options: [{ label: "Jest" }] };
  const thread = [{ id: "e1", about: { index: 0, label: "Jest" }, comment: "Slower?", text: "Somewhat." }];
  add("first", spec, { outcome: { status: "withdrawn", replacedBy: "second" }, progress: { deliveredAt: 2, thread } });
  add("second", spec, { outcome: { answer: { indices: [0] } } });
  expect(await find("slower somewhat")).toEqual(["second"]);
  expect(history.transcript({ id: "second" })).toContain('Asked to explain "Jest": Slower?');
});

test("an entry lists an Explain that was pressed twice two times, and one that was carried over once", async () => {
  const { add, find, history } = setUp();
  const spec = { kind: "choice", multiple: false, title: "Runner?", options: [{ label: "Jest" }] };
  const [first, second] = ["e1", "e2"].map((id) => ({ id, about: { index: 0, label: "Jest" } }));
  const replaced = { status: "withdrawn", replacedBy: "second" };
  add("first", spec, { outcome: replaced, progress: { deliveredAt: 2, thread: [first] } });
  add("second", spec, { outcome: { answer: { indices: [0] } }, progress: { deliveredAt: 2, thread: [first, second] } });
  await find("");
  expect(history.transcript({ id: "second" }).match(/Asked to explain/g)).toHaveLength(2);
});

test("a clear deletes only what it has counted", async () => {
  const { store, history, round } = setUp();
  round("counted", { text: "Reply", done: true });
  const { ids } = await history.clear({ countOnly: true });
  round("later", { text: "Reply", done: true });
  expect(await history.clear({ ids })).toMatchObject({ deleted: 1, kept: 0 });
  expect(store.ids()).toEqual(["later"]);
});

test("a clear keeps the request that a kept one replaced", async () => {
  const { store, clear, add } = setUp();
  const spec = { kind: "choice", multiple: false, title: "Runner?", options: [{ label: "Jest" }] };
  add("first", spec, { outcome: { status: "withdrawn", replacedBy: "second" } });
  add("second", spec, {});
  await clear();
  expect(store.ids().sort()).toEqual(["first", "second"]);
});

test("uncollected answers are discarded alone, but for one that is on its way", async () => {
  const { store, clear, round } = setUp({ onItsWay: ["leased"] });
  const done = { text: "Reply", done: true };
  round("delivered", done);
  round("open");
  for (const id of ["uncollected", "leased"]) round(id, done, { progress: {} });
  expect(await clear({ uncollected: true })).toMatchObject({ deleted: 1, kept: 1 });
  expect(store.ids().sort()).toEqual(["delivered", "leased", "open"]);
});

const pick = { kind: "choice", multiple: false, title: "Runner?", options: [{ label: "Vitest" }, { label: "Jest" }] };

test("the person's search finds dates, unsent words and messages, and an agent's finds none of them", async () => {
  const { store, history, add, find } = setUp();
  add("choice", pick, { outcome: { answer: { indices: [0] }, at: Date.UTC(2027, 2, 31, 23, 30) } });
  store.saveDraft("choice", { comments: "", files: [], value: { picked: [0], otherText: "quokka" } });
  store.saveMailbox({ agent, sessions: [], messages: [{ id: "m1", text: "wombat", attachments: [], sentAt: 3 }] });
  expect(await find("1 avr", { locale: "fr", timeZone: "Europe/Paris" })).toEqual(["choice"]);
  expect(await find("quokka")).toEqual(["choice"]);
  expect(await find("wombat")).toEqual(["m1"]);
  for (const query of ["quokka", "wombat"]) expect((await history.decisions({ query })).decisions, query).toEqual([]);
});

test("a permission is never looked up, and a stopped turn with no reply is listed only for its unsent words", async () => {
  const { store, history, find } = setUp();
  const request = { agent, createdAt: 1, expiresAt: 9, fingerprint: "", images: {} };
  store.create({ ...request, id: "permission", spec: parseSpec(pick), prompt: { topic: "permission" } });
  store.settle("permission", { status: "answered", answer: { indices: [0] }, at: 3 });
  for (const id of ["blank", "typed"]) {
    store.create({ ...request, id, spec: { kind: "feedback", summary: "Tests pass" }, turn: { at: 1 } });
    store.settle(id, { status: "withdrawn", why: "turn_overtaken", at: 2 });
  }
  store.saveDraft("typed", { comments: "Half a thought", files: [] });
  expect(await find("")).toEqual(["permission", "typed"]);
  expect((await history.decisions({ query: "*" })).decisions).toEqual([]);
});

test("History opens in a browser whose time zone Node does not know", async () => {
  const { round, find } = setUp();
  round("r1", { text: "Ship it", done: true });
  expect(await find("ship", { locale: "en-GB", timeZone: "Etc/Unknown" })).toEqual(["r1"]);
});

test("a long title or answer is never cut inside an emoji", async () => {
  const { add, history } = setUp();
  const long = `a${"🙂".repeat(600)}`;
  add(
    "r1",
    { kind: "choice", multiple: false, title: long, options: [{ label: long }] },
    { outcome: { answer: { indices: [0] } } },
  );
  const { decisions } = await history.decisions({ query: "*" }, 4);
  expect(decisions).toMatchObject([{ title: `a${"🙂".repeat(499)}…`, answer: "a🙂…" }]);
});
