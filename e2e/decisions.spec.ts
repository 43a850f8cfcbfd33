import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/fixtures.ts";
import { runner } from "./support/samples.ts";

test("a corrected answer reaches its agent, and is found in its own project only", async ({
  startAgent,
  ui,
  folder,
  popask,
}) => {
  const [shop, blog] = [join(folder, "shop"), join(folder, "blog")];
  for (const path of [shop, blog]) mkdirSync(path);
  const agent = await startAgent({ cwd: shop });
  const call = agent.call("ask_user", runner);
  await ui.choose("Vitest");
  await ui.submit();
  const { id } = await call;

  await ui.button("Correct this answer").click();
  await expect(ui.card.getByRole("radio", { name: /Vitest/ })).toBeChecked();
  await ui.choose("Jest");
  await ui.button("Submit").click();
  await expect(ui.card).toContainText(/Corrected.*Jest.*Answered at first.*Vitest/s);
  expect((await agent.call("inbox_status")).updates).toMatchObject([
    { kind: "message", corrects: id, text: expect.stringMatching(/before: Vitest\nMeant now: Jest$/) },
  ]);

  const [next, stranger] = await Promise.all([startAgent({ cwd: shop }), startAgent({ cwd: blog })]);
  const { decisions } = await next.call("inbox_status", { query: "runner" });
  expect(decisions).toEqual([{ id, title: runner.title, answer: "Jest", at: expect.any(Number), corrected: true }]);
  expect((await stranger.call("inbox_status", { query: "*" })).decisions).toEqual([]);
  const { stdout } = await popask(["history", "runner"], { cwd: shop }).done;
  expect(stdout).toMatch(/^- \*\*.*runner\?\*\* \([\d-]+, corrected\) {2}\n {2}Jest\n$/);
});

test("a compacted session gets its own decisions back, with no hub running", async ({ agent, ui, popask }) => {
  const hook = async (input) =>
    (await popask(["hook", "claude-code"], { input: JSON.stringify({ cwd: process.cwd(), ...input }) }).done).stdout;
  const call = agent.call("ask_user", runner);
  await ui.choose("Jest");
  await ui.submit();
  const afterTool = { hook_event_name: "PostToolUse", tool_name: "mcp__popask__ask_user", tool_response: await call };
  await hook({ ...afterTool, session_id: "mine" });
  await agent.client.close();
  await popask(["stop"]).done;

  const compacted = { hook_event_name: "SessionStart", source: "compact" };
  expect(JSON.parse(await hook({ ...compacted, session_id: "mine" })).hookSpecificOutput).toEqual({
    hookEventName: "SessionStart",
    additionalContext: expect.stringContaining(`${runner.title} → Jest`),
  });
  expect(await hook({ ...compacted, session_id: "another" })).toBe("");
});
