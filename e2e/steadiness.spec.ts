import { expect, test } from "./support/fixtures.ts";
import { press, ready, settle } from "./support/page.ts";
import { command, impatient, runner, yesNo } from "./support/samples.ts";

test.use({ sharesHub: true });

test("commands meant for a terminal neither pick nor send", async ({ agent, ui, page }) => {
  agent.call("ask_user", yesNo("Drop the table?"));
  await ready(ui);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.type("ls -1\ngit status\n");
  await page.clock.resume();
  await expect(ui.card.locator("input:checked")).toHaveCount(0);
  await settle(ui);
  expect((await agent.call("inbox_status")).pending).toBe(1);
});

test("Ctrl+Enter approves neither from Reject nor from the message box", async ({ agent, ui }) => {
  const call = agent.call("request_approval", command());
  await ready(ui, "Approve");
  await ui.button("Reject").press("Control+Enter");
  await ui.textbox("Message").fill("Do not run that");
  await press(ui, "Tab", "Control+Enter");
  expect(await call).toMatchObject({ status: "pending", updates: [{ text: "Do not run that" }] });
});

test("what formatting would drop is shown as source, and the editor hides nothing and loses nothing", async ({
  agent,
  ui,
}) => {
  const body = 'Hello\n\n[x]: https://example.com "SECRET=abc"';
  agent.call("request_approval", { title: "Send?", editable: true, preview: { format: "markdown", body } });
  await expect(ui.card).toContainText("SECRET=abc");
  await ui.edit("echo \u202e safe");
  await expect(ui.card.locator(".exact mark")).toHaveText("U+202E");
  await ui.button("Discard edits").click();
  await ui.button("Edit").click();
  await expect(ui.textbox("Preview")).toHaveValue("echo \u202e safe");
});

test("an earlier Yes is not carried to another question, nor past an assumption", async ({ agent, ui }) => {
  const ask = (question, more, follows) =>
    agent.call("request_user_input", { follows, questions: [{ id: "go", type: "yes_no", question, ...more }] });
  const first = ask("Delete staging?");
  await ui.choose("Yes");
  await ui.submit();
  const { id } = await ask("Delete production?", { assumption: false }, (await first).id);
  await ui.button("Confirm").click();
  expect((await agent.call("await_decision", { id })).answers).toMatchObject([{ confirmed: true, assumption: "No" }]);
});

test("a withdrawn card holds the page only for words that were typed", async ({ startAgent, ui }) => {
  const agent = await startAgent(impatient);
  const withdraw = ({ id }) => agent.call("report_result", { id, status: "withdrawn" });
  const picked = await agent.call("ask_user", runner);
  await ui.choose("Jest");
  await withdraw(picked);
  const typed = await agent.call("ask_user", yesNo("Second?"));
  await ui.waitForQuestion("Second?");
  await ui.comment("A thought");
  await withdraw(typed);
  await agent.call("ask_user", yesNo("Third?"));
  await expect(ui.textbox("Comments")).toHaveValue("A thought");
  await ui.button("Move on").click();
  await ui.waitForQuestion("Third?");
});

test("after Explain alone, a different question comes up by itself", async ({ agent, ui }) => {
  const call = agent.call("ask_user", yesNo("Add tests?"));
  await ui.explain("No");
  await call;
  agent.call("ask_user", yesNo("Drop the table?"));
  await ui.waitForQuestion("Drop the table?");
  await expect(ui.card.locator("input:checked")).toHaveCount(0);
});

test("a message goes to the agent it was begun for, and wakes a wait that names no conversation", async ({
  startAgent,
  ui,
}) => {
  const [first, second] = [await startAgent({ name: "First" }), await startAgent({ name: "Second" })];
  const { id } = await first.call("request_approval", { ...command(), wait: false, conversation_id: "chat" });
  await ready(ui, "Approve");
  await ui.textbox("Message").focus();
  second.call("ask_user", runner);
  await ui.waitForQuestion(runner.title);
  const waiting = first.call("await_decision", { id });
  await ui.page.keyboard.type("Stop");
  await ui.button("Send message").click();
  expect(await waiting).toMatchObject({ reason: "message_waiting", updates: [{ text: "Stop" }] });
});

test("an answer from another tab neither cuts a sentence short nor calls delivered words unsent", async ({
  startAgent,
  ui,
  home,
  context,
}) => {
  const agent = await startAgent(impatient);
  await agent.call("ask_user", yesNo("Drop the table?"));
  const second = await home.open(await context.newPage());
  await second.choose("Yes");
  await expect(ui.option("Yes")).toBeChecked();
  await ui.comment("Only on");
  await expect(second.textbox("Comments")).toHaveValue("Only on");
  await agent.call("ask_user", runner);
  await second.submit();
  await expect(ui.card).toContainText("Already answered in another window: Yes.");
  await expect(ui.card).not.toContainText("not sent");

  await ui.page.keyboard.type(" staging 1");
  await expect(ui.textbox("Comments")).toHaveValue("Only on staging 1");
  await expect(ui.card).toContainText("This was not sent");
  await ui.button("Move on").click();
  await ui.waitForQuestion(runner.title);
  await expect(ui.card.locator("input:checked")).toHaveCount(0);
});
