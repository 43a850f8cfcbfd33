import { recordingLauncher } from "../scripts/lib/processes.ts";
import { expect, test } from "./support/fixtures.ts";
import { followLaunch, press } from "./support/page.ts";
import { command, impatient, runner, yesNo } from "./support/samples.ts";

test.use({ sharesHub: true });

test("an entry is found by any of its words, opened whole, copied and cleared in every tab", async ({
  startAgent,
  ui,
  context,
  home,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const agent = await startAgent(impatient);
  const questions = [{ ...runner, description: "For the **monorepo**." }, yesNo("Deploy?")];
  for (const question of questions) await agent.call("ask_user", question);
  await ui.page.getByRole("navigation", { name: "Inbox" }).getByRole("button", { name: "Deploy?" }).click();
  for (const question of questions.toReversed()) {
    await ui.waitForQuestion(question.title);
    await ui.choose(question.options[0].label);
    await ui.submit();
  }
  await ui.button("2 answers not collected").click();
  const rows = ui.card.getByRole("listitem");
  await expect(rows).toHaveText([/runner\?Not collected/, /Deploy\?Not collected/]);

  await ui.card.getByRole("searchbox").fill("whole team");
  await expect(rows).toHaveCount(1);
  await rows.getByRole("button").click();
  await expect(ui.card).toContainText(/For the monorepo.*Jest.*Known to the whole team/s);
  await ui.button("Copy").click();
  expect(await ui.page.evaluate(() => navigator.clipboard.readText())).toMatch(/runner\?.*- Jest.*Answered: Vitest$/s);
  const second = await home.open(await context.newPage());
  await second.page.goto(ui.page.url());
  await expect(second.card).toContainText("Vitest");
  await ui.button("Back").click();
  await expect(ui.card.getByRole("searchbox")).toHaveValue("whole team");
  await expect(rows.getByRole("button")).toBeFocused();

  await agent.call("await_decision");
  await expect(ui.card).toContainText("Nothing matches.");
  await ui.button("Clear history").click();
  await expect(ui.card).toContainText("This deletes 2 entries");
  await ui.button("Delete all history").click();
  await expect(ui.card).toContainText("Deleted 2 entries.");
  await expect(second.card).toContainText("Nothing to answer");
});

test("an uncollected answer is discarded from its card or from History, and no agent gets it", async ({
  startAgent,
  ui,
}) => {
  const agent = await startAgent(impatient);
  const titles = ["First?", "Second?", "Third?"];
  for (const title of titles) await agent.call("ask_user", yesNo(title));
  for (const _ of titles) {
    await ui.waitForQuestion();
    await ui.choose("Yes");
    await ui.submit();
  }
  await ui.button("Discard answer").click();
  await ui.button("Delete it for good").click();
  await ui.button("2 answers not collected").click();
  await ui.button("Discard these answers").click();
  await expect(ui.card).toContainText("This deletes 2 answers");
  await ui.button("Delete them").click();
  await expect(ui.card).toContainText("Deleted 2 entries.");
  expect(await agent.call("inbox_status")).toMatchObject({ requests: [], updates: [] });
});

test("an entry shows an explanation under the option that it is about", async ({ agent, ui }) => {
  const asked = agent.call("ask_user", runner);
  await ui.explain("Vitest", "Does it need a build?");
  agent.call("await_decision", { id: (await asked).id, explanation: "It does not." });
  await expect(ui.card).toContainText("It does not.");
  await ui.skip();
  await ui.click("History");
  await ui.card.getByRole("listitem").getByRole("button").click();
  await expect(ui.card.getByRole("listitem").filter({ hasText: "Vitest" })).toContainText(/a build\?.*It does not\./s);
});

test("a paste in History attaches nothing to the card behind it", async ({ agent, ui }) => {
  const call = agent.call("ask_user", runner);
  await ui.choose("Jest");
  await ui.button("History").click();
  await ui.card.getByRole("searchbox").evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["x"], "stray.txt"));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(ui.page.getByRole("alert")).toContainText("Nothing was attached");
  await ui.button("Close this notice").click();
  await press(ui, "Escape");
  await ui.submit();
  expect(JSON.stringify(await call)).not.toContain("stray");
});

test("the window closes after Approve, and a later failure opens another @own-hub", async ({
  startAgent,
  context,
  folder,
}) => {
  const launcher = recordingLauncher(folder);
  const agent = await startAgent(launcher);
  const call = agent.call("request_approval", command());
  const first = await followLaunch(launcher, context);
  await Promise.all([first.page.waitForEvent("close"), first.approve()]);
  const { id } = await call;

  await agent.call("report_result", { id, status: "execute_failed", detail: "Permission denied" });
  const second = await followLaunch(launcher, context, 2);
  await expect(second.card).toContainText("Failed: Permission denied");
});
