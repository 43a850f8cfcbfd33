import { readdirSync } from "node:fs";
import { textOf } from "../scripts/lib/agent.ts";
import { killHub } from "../scripts/lib/processes.ts";
import { expect, test } from "./support/fixtures.ts";
import { command, runner } from "./support/samples.ts";

test.use({ sharesHub: true });

async function write(ui, text) {
  await ui.textbox("Message").fill(text);
  await ui.button("Send message").click();
  await expect(ui.textbox("Message")).toHaveValue("");
}

const hookInput = (fields) => ({
  input: JSON.stringify({ hook_event_name: "PostToolUse", tool_name: "Bash", ...fields }),
});

test("queued messages are edited, taken back, kept through a crash and delivered in order", async ({
  agent,
  ui,
  home,
}) => {
  await agent.call("inbox_status");
  await ui.page
    .getByLabel("Add files to the message")
    .setInputFiles({ name: "log.txt", mimeType: "", buffer: Buffer.from("x") });
  for (const text of ["First", "Second", "Third"]) await write(ui, text);
  const sent = (text) => ui.page.getByRole("listitem").filter({ hasText: text }).first();
  await sent("Second").getByRole("button", { name: "Take back" }).click();
  await expect(sent("Second")).toBeHidden();
  await sent("First").getByRole("button", { name: "Edit" }).click();
  await write(ui, "First, reworded");
  killHub(home.path);

  const text = textOf(await agent.raw("interactive_feedback", { summary: "Split the module." }));
  expect(text).toMatch(/new instructions, and not an answer to this summary.*First, reworded.*log\.txt.*Third$/s);
  expect(text).not.toMatch(/Second|TIMEOUT/);
  await expect(sent("Third")).toContainText("Delivered");
  expect((await agent.call("inbox_status")).updates).toEqual([]);
});

test("a message wakes a blocked call, and the question stays open", async ({ agent, ui }) => {
  const call = agent.call("ask_user", runner);
  await ui.choose("Jest");
  await write(ui, "Check the lock file first");
  const { id, ...woken } = await call;
  expect(woken).toMatchObject({ status: "pending", reason: "message_waiting" });
  expect(woken.updates).toMatchObject([
    { kind: "message", text: "Check the lock file first", sent_at: expect.any(Number) },
  ]);
  await ui.submit();
  expect((await agent.call("await_decision", { id })).selection).toBe("Jest");
});

test("a hook and a tool call that race for a message deliver it once @own-hub", async ({
  startAgent,
  ui,
  popask,
  folder,
}) => {
  const agent = await startAgent({ cwd: folder });
  await agent.call("inbox_status");
  const hook = () => popask(["hook", "claude-code"], hookInput({ session_id: "s", cwd: folder })).done;
  await write(ui, "Alone");
  expect(JSON.parse((await hook()).stdout)).toEqual({
    hookSpecificOutput: {
      hookEventName: "PostToolUse",
      additionalContext: expect.stringMatching(/new instructions.*Alone/s),
    },
  });

  await write(ui, "Contested");
  let hooksRunning = true;
  const hooks = Promise.all([hook(), hook()]).finally(() => {
    hooksRunning = false;
  });
  const heard = [];
  // The tool calls begin when a hook is about to reach the hub, and go on until the hooks are done.
  await popask(["--version"]).done;
  do heard.push(await agent.call("inbox_status"));
  while (hooksRunning);
  expect(JSON.stringify([await hooks, heard]).match(/Contested/g)).toHaveLength(1);
});

test("with two agents in a project a hook delivers only once it knows which is its own @own-hub", async ({
  startAgent,
  ui,
  popask,
  folder,
}) => {
  const [mine, other] = [await startAgent({ cwd: folder }), await startAgent({ cwd: folder })];
  await other.call("inbox_status");
  const asked = await mine.raw("request_approval", { ...command(), wait: false, idempotency_key: "push" });
  const hook = async (fields) =>
    (await popask(["hook", "cursor"], hookInput({ workspace_roots: [folder], ...fields })).done).stdout;
  await ui.approve();
  await expect(ui.card).toContainText("Saved");
  expect(await hook({ conversation_id: "mine" })).toBe("{}\n");
  expect(await hook({ conversation_id: "other" })).toBe("{}\n");
  const output = await hook({
    conversation_id: "mine",
    tool_name: "MCP:request_approval",
    tool_output: JSON.stringify(asked),
  });
  expect(JSON.parse(output).additional_context).toContain('"status":"approved"');
  await expect(ui.card).toContainText("Delivered");
});

test("a hook always exits 0 and starts no hub @own-hub", async ({ popask, home }) => {
  const asked = hookInput({ session_id: "s", tool_name: "mcp__popask__ask_user", tool_response: "r0123456789abcdef" });
  for (const [client, input] of [
    ["claude-code", asked],
    ["claude-code", { input: "{" }],
    ["claude-code", { input: "null" }],
    ["zed", asked],
  ]) {
    expect(await popask(["hook", client], input).done).toMatchObject({ code: 0, stdout: "" });
  }
  expect(readdirSync(home.path)).toEqual([]);
});

test("after a reload or a look at History, keys go on with the message and not to the card", async ({ agent, ui }) => {
  await agent.call("request_approval", { ...command(), wait: false });
  await write(ui, "Taken");
  await ui.button("Take back").click();
  await expect(ui.page.getByText("Not sent: Taken")).toBeVisible();
  await ui.textbox("Message").pressSequentially("No, do not");
  await ui.page.reload();
  await expect(ui.textbox("Message")).toBeFocused();
  await ui.page.keyboard.type(" delete");
  await ui.page.getByRole("button", { name: "History" }).click();
  await ui.page.getByRole("searchbox").press("Escape");
  await expect(ui.textbox("Message")).toBeFocused();
  await ui.page.keyboard.type(" that");
  await ui.page.keyboard.press("Control+Enter");
  await expect(ui.page.getByText("Not sent: Taken")).toBeVisible();
  expect((await agent.call("await_decision")).updates).toMatchObject([{ text: "No, do not delete that" }]);
});

test("a half-written message has the keys after a reload with no card, but not in a History entry", async ({
  agent,
  ui,
}) => {
  const { id } = await agent.call("request_approval", { ...command(), wait: false });
  await agent.call("report_result", { id, status: "withdrawn" });
  await ui.page.goto(new URL("/", ui.page.url()).href);
  await ui.textbox("Message").pressSequentially("Use port 80");
  await ui.page.reload();
  await expect(ui.card).toContainText("Nothing to answer");
  await expect(ui.textbox("Message")).toBeFocused();
  await ui.page.getByRole("button", { name: "History" }).click();
  await ui.card.getByRole("listitem").getByRole("button").click();
  await expect(ui.page.getByRole("navigation", { name: "History entry" })).toContainText("Copy");
  await ui.page.keyboard.press("Escape");
  await expect(ui.page.getByRole("searchbox")).toBeVisible();
});
