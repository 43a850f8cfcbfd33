import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { killHub } from "../scripts/lib/processes.ts";
import { expect } from "./support/fixtures.ts";
import { finished, test } from "./support/hooks.ts";
import { closeAfterReading, press, ready } from "./support/page.ts";

test("a subagent's card says that words go only with a rejection, and none go astray", async ({
  hook,
  recorded,
  ui,
}) => {
  const { command } = recorded.claude;
  await expect(ui.card).toContainText("Nothing to answer");
  const { decision } = hook("claude-code", { ...command, agent_id: "a1", agent_type: "Explore" });
  await expect(ui.card).toContainText("The terminal shows no prompt while this card is open.");
  await ui.comment("Only the library");
  await expect(ui.card).toContainText("A subagent takes words and files only with a rejection.");
  await ui.approve();
  expect(await decision).toEqual({ behavior: "allow" });
  expect((await hook("claude-code", finished(command)).done).stdout).toBe("");
});

test("a file that went with an approval outlives the permission", async ({ hook, recorded, ui, home, popask }) => {
  const { command } = recorded.claude;
  const { decision } = hook("claude-code", command);
  await ui.attach({ name: "log.txt", mimeType: "text/plain", buffer: Buffer.from("500") });
  await ui.approve();
  await decision;
  const { additionalContext } = JSON.parse(
    (await hook("claude-code", finished(command)).done).stdout,
  ).hookSpecificOutput;
  await popask(["stop"]).done;
  await expect.poll(() => readdirSync(join(home.path, "requests"))).toEqual([]);
  expect(readFileSync(/\/\S+log\.txt/.exec(additionalContext)[0], "utf8")).toBe("500");
});

test("a command shows its folder and hidden characters, and Always allow is opt-in for that card", async ({
  hook,
  recorded,
  ui,
  folder,
}) => {
  const { command } = recorded.claude;
  const once = hook("claude-code", { ...command, tool_input: { command: "echo \u202eok" } });
  await expect(ui.card).toContainText(new RegExp(`U\\+202E.*${folder}`, "s"));
  await ui.comment("Then lint");
  await ui.approve();
  expect(await once.decision).toEqual({ behavior: "allow" });
  expect((await hook("claude-code", finished(command)).done).stdout).toMatch(/your latest Bash call.*Then lint/);

  const always = hook("claude-code", command);
  await ui.waitForQuestion();
  await ready(ui, "Approve");
  await press(ui, "Alt+a");
  const other = hook("claude-code", { ...command, tool_input: { command: "make other" } });
  await expect(ui.page.getByRole("navigation", { name: "Inbox" })).toBeVisible();
  await press(ui, "]");
  await expect(ui.option(/^Always allow/)).not.toBeChecked();
  await press(ui, "[");
  await expect(ui.card.locator(".send-line")).toContainText("Always allow Bash");
  await ui.approve();
  expect((await always.decision).updatedPermissions).toEqual([command.permission_suggestions[0]]);
  await ui.approve();
  expect(await other.decision).toEqual({ behavior: "allow" });
});

test("the terminal's answer takes the card down, and a late Reject is corrected", async ({ hook, recorded, ui }) => {
  const { command } = recorded.claude;
  const answered = hook("claude-code", command);
  await ui.waitForQuestion();
  await hook("claude-code", finished(command)).done;
  expect(await answered.decision).toBeUndefined();
  await expect(ui.card).toContainText("It was answered in the terminal.");

  const late = hook("claude-code", command);
  await ui.waitForQuestion();
  await ui.reject();
  await late.done;
  await expect(ui.card).toContainText("If you had already answered in the terminal, that answer stands.");
  await hook("claude-code", finished(command, { hook_event_name: "PostToolUseFailure" })).done;
  await expect(ui.card).toContainText("seems to have had another answer first");
});

test("a late Reject is corrected though the hub was killed meanwhile", async ({ hook, recorded, ui, home }) => {
  const { command } = recorded.claude;
  const late = hook("claude-code", command);
  await ui.reject();
  await late.done;
  killHub(home.path);
  await hook("claude-code", finished(command)).done;
  await expect(ui.card).toContainText("seems to have had another answer first");
});

test("a refusal in the terminal, of which only the transcript tells, takes the card down", async ({
  hook,
  recorded,
  ui,
}) => {
  const { command } = recorded.claude;
  const log = (type, block) =>
    appendFileSync(command.transcript_path, `${JSON.stringify({ type, message: { content: [block] } })}\n`);
  const use = (id) => log("assistant", { type: "tool_use", id, name: "Bash", input: command.tool_input });
  use("earlier");
  log("user", { type: "tool_result", tool_use_id: "earlier" });
  use("this");
  const { decision } = hook("claude-code", command);
  await ui.waitForQuestion();
  await ready(ui, "Approve");
  log("user", { type: "tool_result", tool_use_id: "this" });
  expect(await decision).toBeUndefined();
  await expect(ui.card).toContainText("answered or escaped in the terminal");
});

test("a yes in the terminal takes the card down as soon as the host's status says so", async ({
  hook,
  recorded,
  ui,
  folder,
}) => {
  const { command } = recorded.claude;
  mkdirSync(join(folder, "sessions"));
  const setStatus = (status) =>
    writeFileSync(
      join(folder, "sessions", `${process.pid}.json`),
      JSON.stringify({ sessionId: command.session_id, status, statusUpdatedAt: Date.now() }),
    );
  setStatus("waiting");
  const { decision } = hook("claude-code", command, { CLAUDE_CONFIG_DIR: folder });
  await ui.waitForQuestion();
  setStatus("busy");
  expect(await decision).toBeUndefined();
  await expect(ui.card).toContainText("answered or escaped in the terminal");
});

test("a card that would create a file is replaced when that file appears", async ({ hook, recorded, ui, folder }) => {
  const file_path = join(folder, "a.txt");
  const write = { ...recorded.claude.command, tool_name: "Write", tool_input: { file_path, content: "new\n" } };
  const { decision } = hook("claude-code", write);
  await ui.waitForQuestion("Create a.txt?");
  writeFileSync(file_path, "precious\n");
  await ui.waitForQuestion("Change a.txt?");
  await expect(ui.card).toContainText("precious");
  await ui.approve();
  expect(await decision).toEqual({ behavior: "allow" });
});

test("words that are too long for a hook stay queued, and the model is sent to fetch them", async ({
  hook,
  recorded,
  ui,
  startAgent,
  folder,
}) => {
  const { command } = recorded.claude;
  const words = "Mind the cache. ".repeat(700).trim();
  const { decision } = hook("claude-code", command);
  await ui.textbox("Comments").fill(words);
  await ui.approve();
  await decision;
  const { stdout } = await hook("claude-code", finished(command, { hook_event_name: "PostToolUseFailure" })).done;
  expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toContain("await_decision");
  const agent = await startAgent({ name: "claude-code", cwd: folder });
  expect((await agent.call("await_decision")).updates).toMatchObject([{ text: expect.stringContaining(words) }]);
});

test("Escape, the button and a closed window each leave the decision to the host @waits", async ({
  hook,
  recorded,
  ui,
}) => {
  const endings = [
    ({ child }) => child.kill("SIGTERM"),
    () => ui.click("Answer in the terminal"),
    () => closeAfterReading(ui),
  ];
  for (const end of endings) {
    const running = hook("claude-code", recorded.claude.command);
    await ui.waitForQuestion();
    await end(running);
    expect(await running.decision).toBeUndefined();
    if (!ui.page.isClosed()) await expect(ui.card).toHaveAttribute("data-status", "withdrawn");
  }
});
