import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createPlugin } from "./plugin.ts";

test("a permission shows its own session's call, though another session has one with the same id", async () => {
  const echo = [process.execPath, "-e", "process.stdin.pipe(process.stdout)"];
  const hookInputs = [];
  const client = { _client: { post: async (input) => hookInputs.push(input) } };
  const start = createPlugin({ command: echo, env: {}, prompts: false, permissions: true });
  const plugin = await start({ client, directory: "/project", worktree: "/project" });
  const callID = "call_0";
  await plugin["tool.execute.before"]({ sessionID: "one", callID }, { args: { command: "rm -r build" } });
  await plugin["tool.execute.before"]({ sessionID: "two", callID }, { args: { command: "ls" } });
  const properties = { id: "per_1", sessionID: "one", tool: { callID } };
  await plugin.event({ event: { type: "permission.asked", properties } });
  await expect.poll(() => hookInputs, { timeout: 30_000 }).toMatchObject([{ args: { command: "rm -r build" } }]);
});

/** A plugin whose hook notes the type of each event, and replies to a prompt at once unless told to wait. */
async function withRecordingHook({ post = async () => ({}), waits = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "popask-unit-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const log = join(folder, "log");
  writeFileSync(log, "");
  const script = `const fs = require("node:fs");
    const note = (word) => fs.appendFileSync(${JSON.stringify(log)}, word + "\\n");
    const { type } = JSON.parse(fs.readFileSync(0));
    process.on("SIGTERM", () => process.exit(note("ended")));
    note(type);
    if (type.endsWith(".asked")) ${waits} ? setTimeout(() => {}, 30000) : console.log("{}");`;
  const start = createPlugin({ command: [process.execPath, "-e", script], env: {}, prompts: true, permissions: true });
  const plugin = await start({ client: { _client: { post } }, directory: folder, worktree: folder });
  return {
    send: (type, properties) => plugin.event({ event: { type, properties: { sessionID: "s", ...properties } } }),
    expectRuns: (...types) =>
      expect.poll(() => readFileSync(log, "utf8").trim().split("\n"), { timeout: 30_000 }).toEqual(types),
  };
}

test("a prompt that opencode answers by itself starts no hook", async () => {
  const { send, expectRuns } = await withRecordingHook();
  await send("permission.asked", { id: "auto" });
  await send("permission.replied", { requestID: "auto" });
  await send("question.asked", { id: "real" });
  await expectRuns("question.asked");
});

test("a reply that opencode refuses is reported", async () => {
  const { send, expectRuns } = await withRecordingHook({ post: async () => ({ error: "Not found" }) });
  await send("permission.asked", { id: "p" });
  await expectRuns("permission.asked", "reply.failed");
});

test("an aborted turn ends the hook of its open prompt", async () => {
  const { send, expectRuns } = await withRecordingHook({ waits: true });
  await send("permission.asked", { id: "p" });
  await expectRuns("permission.asked");
  await send("session.error", { error: { name: "MessageAbortedError" } });
  await expectRuns("permission.asked", "ended");
});
