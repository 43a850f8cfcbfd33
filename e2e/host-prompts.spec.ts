import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { killHub } from "../scripts/lib/processes.ts";
import { test as base, expect } from "./support/fixtures.ts";
import { press, ready } from "./support/page.ts";

const recordings = JSON.parse(readFileSync(join(import.meta.dirname, "hook-inputs.json"), "utf8"));

const test = base.extend({
  /** What a real host gave its hook, moved into this test's folder. */
  recorded: ({ folder }, use) => use(JSON.parse(JSON.stringify(recordings).replaceAll("/project", folder))),

  /** Runs the hook as its host would. `decision` is what it printed. */
  hook: ({ popask }, use) =>
    use((host, input, env = {}) => {
      const { child, done } = popask(["hook", host], {
        input: typeof input === "string" ? input : JSON.stringify(input),
        env,
      });
      const decision = done.then(({ code, stdout }) => {
        expect(code).toBe(0);
        return stdout === "" ? undefined : JSON.parse(stdout).hookSpecificOutput.decision;
      });
      return { child, done, decision };
    }),
});

const finished = (input, more = {}) => ({ ...input, hook_event_name: "PostToolUse", tool_response: {}, ...more });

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

test("Escape, the button and a closed window each leave the decision to the host", async ({ hook, recorded, ui }) => {
  const endings = [
    ({ child }) => child.kill("SIGTERM"),
    () => ui.click("Answer in the terminal"),
    () => ui.page.close(),
  ];
  for (const end of endings) {
    const running = hook("claude-code", recorded.claude.command);
    await ui.waitForQuestion();
    await end(running);
    expect(await running.decision).toBeUndefined();
  }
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

test("Codex gets a bare decision, and its own prompt at once where no window can open", async ({
  hook,
  recorded,
  home,
  page,
}) => {
  const { command, patch } = recorded.codex;
  expect(await hook("codex", command).decision).toBeUndefined();
  expect(await hook("codex", command, { POPASK_BROWSER: "/no/such/browser" }).decision).toBeUndefined();
  const ui = await home.open(page);
  await expect(ui.card).toContainText("Nothing to answer");
  const { decision } = hook("codex", patch);
  await expect(ui.card).toContainText("1 file, 1 added");
  await ui.approve();
  expect(await decision).toEqual({ behavior: "allow" });
});

test("opencode's plugin replies through its client, and follows the terminal", async ({
  recorded,
  ui,
  home,
  folder,
}) => {
  const { createPlugin } = await import(pathToFileURL(join(dirname(home.server.args[0]), "opencode-plugin.js")).href);
  const posted = [];
  const client = { _client: { post: async (request) => posted.push(request) } };
  const options = {
    command: [home.server.command, ...home.server.args],
    env: home.env,
    prompts: true,
    permissions: true,
  };
  const plugin = await createPlugin(options)({ client, directory: folder, worktree: folder });
  const { question, command } = recorded.opencode;

  await plugin.event({ event: question });
  await ui.choose("Postgres");
  await expect(ui.button("Explain SQLite")).toHaveCount(0);
  await ui.submit();
  const reply = { url: `/question/${question.properties.id}/reply`, body: { answers: [["Postgres"]] } };
  await expect.poll(() => posted).toEqual([reply]);

  await plugin.event({ event: command });
  await ui.waitForQuestion("Run: touch mark5");
  const { sessionID, id: requestID } = command.properties;
  await plugin.event({ event: { type: "permission.replied", properties: { sessionID, requestID, reply: "once" } } });
  await expect(ui.card).toContainText("It was answered in the terminal.");
  expect(posted).toEqual([reply]);
});
