import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { saveAttachment } from "../home/attachments.ts";
import { readOwnFile } from "../home/disk.ts";
import { DAY } from "../protocol/limits.ts";
import { choiceSpec } from "../requests/test-world.js";
import { FileStore } from "./file-store.ts";
import { openLog } from "./log.ts";
import { prune } from "./prune.ts";

vi.mock("../home/disk.ts", { spy: true });

const agent = { id: "a1", process: "a1", role: "mcp", pid: process.pid, name: "Agent", project: "/p" };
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
  expect(store.activeIds().filter((id) => store.readActive(id))).toEqual(["sound"]);
  expect(store.ids().sort()).toEqual(["newer", "sound"]);
  expect(readdirSync(join(home, "unreadable"))).toHaveLength(2);
});

test("a kind or a status from a later release is left alone, and a request that breaks today's rules still opens", () => {
  const store = new FileStore(home, () => {});
  store.create({ ...request("kind"), spec: { kind: "ranking" } });
  store.create(request("status"));
  store.settle("status", { status: "delegated", at: 1 });
  store.create({ ...request("lax"), spec: { ...choiceSpec(), options: [{ label: " " }], min_selections: 9 } });
  expect(store.activeIds().filter((id) => store.readActive(id))).toEqual(["lax"]);
  expect(store.ids().sort()).toEqual(["kind", "lax", "status"]);
});

test.each(["EBUSY", "EPERM", "EACCES", "EIO"])("%s says nothing of a request, so it stays where it is", (code) => {
  const store = new FileStore(home, () => {});
  store.create(request("r1"));
  vi.mocked(readOwnFile).mockImplementationOnce(() => {
    throw Object.assign(new Error(code), { code });
  });
  expect(() => store.read("r1")).toThrow(code);
  expect(store.read("r1").request.id).toBe("r1");
});

test("only mailboxes with a queued message are read at the start", () => {
  const store = new FileStore(home, () => {});
  const message = { id: "m1", text: "Hello", attachments: [], sentAt: 1 };
  const save = (id, more) =>
    store.saveMailbox({ agent: { ...agent, id }, sessions: [], messages: [{ ...message, ...more }] });
  for (const id of ["heard", "unread"]) save(id);
  save("heard", { deliveredAt: 2 });
  for (const isFromFirstRelease of [true, false]) {
    if (isFromFirstRelease) rmSync(join(home, "unread"), { recursive: true });
    vi.mocked(readOwnFile).mockClear();
    expect(store.unreadMailboxes()).toMatchObject([{ agent: { id: "unread" } }]);
    expect(readOwnFile).toHaveBeenCalledTimes(isFromFirstRelease ? 2 : 1);
  }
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
  await prune(store, Date.now(), { removed() {}, failed: expect.fail });
  expect(store.ids().sort()).toEqual(["open", "recent"]);
  expect(existsSync(join(home, "active", "old"))).toBe(false);
});

test("a request that cannot be read just now stops neither pruning nor the list of failures", async () => {
  const store = new FileStore(home, () => {});
  const report = { status: "execute_failed", at: 1, unseen: true };
  for (const id of ["busy", "sound"]) {
    store.create(request(id));
    store.settle(id, { status: "approved", at: 1 });
    store.saveProgress(id, { owner: agent, thread: [], report });
  }
  const failOnce = () => vi.spyOn(store, "read").mockImplementationOnce(() => expect.fail("EACCES"));
  failOnce();
  expect(store.unseenFailures()).toHaveLength(1);
  expect(store.unseenFailures()).toHaveLength(2);
  failOnce();
  await prune(store, Date.now() + 31 * DAY, { removed() {}, failed() {} });
  expect(store.ids()).toEqual(["busy"]);
});

test("deleting a replaced request spares the pictures in the explanations that it handed on", () => {
  const store = new FileStore(home, () => {});
  const [own, explaining] = ["own.png", "explaining.png"].map((name) => saveAttachment(home, name, Buffer.from(name)));
  store.create({ ...request("earlier"), images: { own } });
  store.create(request("later"));
  for (const id of store.ids()) store.saveProgress(id, { owner: agent, thread: [{ id: "e", images: { explaining } }] });
  store.settle("earlier", { status: "withdrawn", at: 1, replacedBy: "later" });
  store.remove("earlier");
  expect(readdirSync(join(home, "files"))).toEqual([explaining.id]);
  store.remove("later");
  expect(readdirSync(join(home, "files"))).toEqual([]);
});

test("the log stays bounded", () => {
  const log = openLog(home);
  for (let line = 0; line < 1000; line++) log(`${line} ${"x".repeat(5000)}`);
  expect(readdirSync(home).map((name) => statSync(join(home, name)).size < 300_000)).toEqual([true, true]);
  expect(readFileSync(join(home, "hub.log"), "utf8")).toContain(" 999 x");
});

test("a sound request that an older hub set aside is taken back, and a damaged one is not", () => {
  const store = new FileStore(home, () => {});
  mkdirSync(join(home, "unreadable"));
  for (const id of ["sound", "damaged"]) store.create(request(id));
  writeFileSync(store.path("damaged", "outcome.json"), "{");
  for (const id of ["sound", "damaged"]) {
    renameSync(store.path(id), join(home, "unreadable", `requests-${id}.0a1b`));
    store.retire(id);
  }
  store.restoreSetAside();
  expect([store.ids(), store.activeIds()]).toEqual([["sound"], ["sound"]]);
});
