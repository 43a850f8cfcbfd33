import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { saveAttachment } from "../home/attachments.ts";
import { rememberKeepDays } from "../home/keep-days.ts";
import { DAY } from "../protocol/limits.ts";
import { FileStore } from "./file-store.ts";
import { prune } from "./prune.ts";

const agent = { id: "a1", process: "a1", role: "mcp", pid: 1, name: "Codex", project: "/shop" };

async function setUp() {
  const home = mkdtempSync(join(tmpdir(), "popask-unit-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const store = new FileStore(home, () => {});
  const file = await saveAttachment(home, "notes.txt", Buffer.from("notes"), "heard");
  for (const id of ["heard", "unheard"]) {
    const spec = { kind: "feedback", summary: id };
    store.create({ id, spec, agent, createdAt: 1, expiresAt: 9, fingerprint: id, images: {} });
    store.settle(id, { status: "skipped", at: 1, attachments: id === "heard" ? [file] : [] });
  }
  store.saveProgress("heard", { owner: agent, thread: [], deliveredAt: 2 });
  async function leftAfter(days) {
    await prune(store, Date.now() + days * DAY, { removed() {}, failed: expect.fail });
    return [...store.ids().sort(), ...(store.attachment(file.id) ? ["file"] : [])];
  }
  return { home, leftAfter };
}

test.each([0, 365])(
  "a hub that lacks the setting keeps requests and files for an asker's %i days",
  async (keepDays) => {
    const { home, leftAfter } = await setUp();
    rememberKeepDays({ home, keepDays });
    expect(await leftAfter(300)).toEqual(["heard", "unheard", "file"]);
    expect(await leftAfter(400)).toHaveLength(keepDays === 0 ? 3 : 0);
  },
);

test("a short setting spares an answer that no agent has heard", async () => {
  const { home, leftAfter } = await setUp();
  writeFileSync(join(home, "config.json"), '{"keepDays": 1}');
  expect(await leftAfter(2)).toEqual(["unheard"]);
});
