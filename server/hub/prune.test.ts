import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { saveAttachment } from "../home/attachments.ts";
import { MINUTE } from "../protocol/limits.ts";
import { FileStore } from "./file-store.ts";
import { removeStrayFiles } from "./prune.ts";

function setUp() {
  const home = mkdtempSync(join(tmpdir(), "popask-unit-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const store = new FileStore(home, () => {});
  const upload = (owner) => saveAttachment(home, "a.txt", Buffer.from("x"), owner);
  return { home, store, upload, left: () => readdirSync(join(home, "files")).sort() };
}

test("files that nothing names are removed, whole or half written", async () => {
  const { home, store, upload, left } = setUp();
  upload("a-cleared-request");
  upload(undefined);
  rmSync(join(home, "files", upload("message").id, "file.json"));
  mkdirSync(store.path("r1"), { recursive: true });
  writeFileSync(store.path("r1", "request.json.1234.tmp"), "{");
  await removeStrayFiles(store, Date.now() + MINUTE);
  expect(left()).toEqual([]);
  expect(store.ids()).toEqual([]);
});

test("files stay that a record names, or that a browser or an asker may be about to name", async () => {
  const { home, store, upload, left } = setUp();
  store.create({ id: "open" });
  const setAside = upload("another");
  mkdirSync(join(home, "unreadable"));
  writeFileSync(join(home, "unreadable", "agents-a.json.12ab"), `{"damaged ${setAside.id}`);
  const kept = [setAside, upload("open"), upload("message"), upload(undefined)];
  await removeStrayFiles(store, Date.now());
  expect(left()).toEqual(kept.map(({ id }) => id).sort());
});
