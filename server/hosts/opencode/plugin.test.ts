import { expect, test } from "vitest";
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
