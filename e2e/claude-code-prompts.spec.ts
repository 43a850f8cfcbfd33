import { readdirSync, writeFileSync } from "node:fs";
import { killHub } from "../scripts/lib/processes.ts";
import { expect } from "./support/fixtures.ts";
import { finished, test } from "./support/hooks.ts";

test("a question shows what the model said before, and survives the hub", async ({ hook, recorded, ui, home }) => {
  const { question } = recorded.claude;
  const said = (content) => JSON.stringify({ type: "assistant", message: { content: [content] } });
  const lines = [
    said({ type: "text", text: "From an earlier turn." }),
    JSON.stringify({ type: "user", message: { content: "Go on" } }),
    said({ type: "text", text: "The schema needs **row locks**." }),
    said({ type: "tool_use", name: question.tool_name, input: question.tool_input }),
  ];
  writeFileSync(question.transcript_path, lines.join("\n"));
  const { decision } = hook("claude-code", question);
  await ui.waitForQuestion("Which database?");
  await expect(ui.card).toContainText(/Claude Code.*needs row locks.*also in the terminal/s);
  await expect(ui.card).not.toContainText("earlier turn");
  await ui.choose("Postgres");
  await ui.comment("With pgvector");
  killHub(home.path);
  await ui.submit();
  expect(await decision).toEqual({
    behavior: "allow",
    updatedInput: {
      ...question.tool_input,
      answers: { "Which database?": "Postgres" },
      annotations: { "Which database?": { notes: "With pgvector" } },
    },
  });
});

test("after Explain the model takes the card over, as one agent", async ({
  hook,
  recorded,
  ui,
  startAgent,
  folder,
}) => {
  const { decision } = hook("claude-code", recorded.claude.question);
  await ui.choose("Postgres");
  await ui.explain("SQLite", "Is it safe on NFS?");
  const { behavior, message } = await decision;
  expect([behavior, message]).toEqual(["deny", expect.stringMatching(/safe on NFS.*await_decision/)]);
  const agent = await startAgent({ name: "claude-code", cwd: folder });
  const call = agent.call("await_decision", { id: /r[0-9a-f]{16}/.exec(message)[0], explanation: "Its locks fail." });
  await expect(ui.card).toContainText("Its locks fail.");
  await expect(ui.card.locator(".asker b").first()).toHaveText("Claude Code");
  await ui.submit();
  expect((await call).selection).toBe("Postgres");
});

test("a plan is sent back, then edited and approved with the mode from before", async ({ hook, recorded, ui }) => {
  const first = hook("claude-code", recorded.claude.plan);
  await ui.note("Add", "Tests come first");
  await ui.click("Request changes");
  expect(await first.decision).toEqual({
    behavior: "deny",
    message: expect.stringMatching(/line 3.*Tests come first/s),
  });

  const second = hook("claude-code", recorded.claude.plan);
  await ui.waitForQuestion();
  await expect(ui.card).toContainText("Round 2");
  await expect(ui.option("Go on in the mode from before")).toBeChecked();
  await ui.edit("1. Add tests\n");
  await ui.comment("Keep them fast");
  await ui.approve();
  expect(await second.decision).toEqual({
    behavior: "allow",
    updatedInput: expect.objectContaining({ plan: expect.stringMatching(/^1\. Add tests\n.*Keep them fast$/s) }),
  });
});

test("a revised plan that is approved and carried out casts no doubt on the first", async ({ hook, recorded, ui }) => {
  const plan = (text) => ({ ...recorded.claude.plan, tool_input: { plan: text } });
  const first = hook("claude-code", plan("Drop the table"));
  await ui.comment("Keep it");
  await ui.click("Request changes");
  await first.done;
  const second = hook("claude-code", plan("Keep the table"));
  await expect(ui.card).toContainText("Round 2");
  await ui.approve();
  await second.done;
  await hook("claude-code", finished(plan("Keep the table"))).done;
  // The page hears of this prompt after any warning about the first.
  const next = hook("claude-code", recorded.claude.command);
  await ui.waitForQuestion("Run: npm run lint");
  await expect(ui.page.getByText(/Too late/)).toHaveCount(0);
  await ui.approve();
  await next.done;
});

test("input that is not understood, or not ours to show, decides nothing", async ({ hook, recorded, home }) => {
  const { command, question } = recorded.claude;
  const inputs = [
    "",
    "{ not json",
    "null",
    { ...command, cursor_version: "3.0" },
    { ...command, tool_name: "mcp__popask__ask_user" },
    { ...command, tool_input: { command: "x".repeat(3_000_000) } },
    { ...question, tool_input: { questions: [{ question: "How many?", kind: "slider" }] } },
  ];
  for (const input of inputs) expect(await hook("claude-code", input).decision).toBeUndefined();
  expect(await hook("claude-code", command, { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" }).decision).toBeUndefined();
  expect(readdirSync(home.path)).not.toContain("hub.log");
});
