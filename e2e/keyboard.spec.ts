import { templates } from "../scripts/lib/samples.ts";
import { expect, test } from "./support/fixtures.ts";
import { press, ready, settle, tabTo } from "./support/page.ts";
import { command, runner, yesNo } from "./support/samples.ts";

test.use({ sharesHub: true });

async function expectNothingSent(ui, agent) {
  await settle(ui);
  const { pending, updates } = await agent.call("inbox_status");
  expect({ pending, updates }).toEqual({ pending: 1, updates: [] });
}

test("arrows and digits pick, Alt+E explains, Alt+R picks the recommended one and Ctrl+Enter sends", async ({
  agent,
  ui,
}) => {
  const call = agent.call("ask_user", { ...runner, allow_other: true });
  await ready(ui);
  await expect(ui.option("Vitest")).toBeFocused();
  await press(ui, "ArrowDown");
  await expect(ui.option("Jest")).toBeChecked();
  await press(ui, "Alt+e");
  const { id, explainOption } = await call;
  expect(explainOption).toBe("Jest");
  const answer = agent.call("await_decision", { id, explanation: "It is older." });
  await expect(ui.card).toContainText("It is older.");
  await press(ui, "Alt+r");
  await expect(ui.option("Vitest")).toBeChecked();
  await press(ui, "End");
  await ui.page.keyboard.type("run 1 each");
  await press(ui, "Control+Enter");
  expect(await answer).toMatchObject({ selection: "run 1 each", other: true });
});

test("Space and digits tick, and Ctrl+Enter sends from Comments", async ({ agent, ui }) => {
  const call = agent.call("ask_user_multiple", { options: ["Auth", "CI", "Docs"] });
  await ready(ui);
  await press(ui, "Space", "ArrowDown", "Space", "3", "2");
  await tabTo(ui, ui.textbox("Comments"));
  await press(ui, "a", "Enter", "b", "Control+Enter");
  expect(await call).toMatchObject({ selections: ["Auth", "Docs"], comments: "a\nb" });
});

test("a list of 40 filters by label and description, and Submit is a few Tabs away", async ({ agent, ui }) => {
  const call = agent.call("ask_user", templates);
  await ready(ui);
  await expect(ui.button("Submit")).toBeInViewport();
  await press(ui, "/");
  await ui.page.keyboard.type("vue CHARTS");
  await expect(ui.card.getByRole("radio")).toHaveCount(1);
  await press(ui, "Enter");
  await expect(ui.option("Vue dashboard")).toBeChecked();
  await ui.button("Pick recommended").press("Enter");
  await expect(ui.option("Svelte dashboard")).toBeFocused();
  await expect(ui.option("Svelte dashboard")).toBeInViewport();
  await tabTo(ui, ui.button("Submit"), 8);
  await press(ui, "Enter");
  expect((await call).selection).toBe("Svelte dashboard");
});

test("the inbox, the help and the history work by keyboard", async ({ agent, ui }) => {
  const first = agent.call("ask_user", yesNo("First?"));
  await ready(ui);
  agent.call("ask_user", yesNo("Second?"));
  await expect(ui.page.getByRole("navigation", { name: "Inbox" })).toBeVisible();
  await press(ui, "]");
  await ui.waitForQuestion("Second?");
  await press(ui, "[");
  await ui.waitForQuestion("First?");
  await ready(ui);
  await press(ui, "?");
  await expect(ui.page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  await press(ui, "1", "Escape");
  await expect(ui.option("Yes")).not.toBeChecked();
  await tabTo(ui, ui.button("Skip"));
  await press(ui, "Space");
  expect((await first).status).toBe("skipped");
  await ui.waitForQuestion("Second?");
  await tabTo(ui, ui.button("History"), 20);
  await press(ui, "Enter");
  await expect(ui.card.getByRole("button", { name: /First\?.*Skipped/ })).toBeVisible();
  await press(ui, "Escape");
  await ui.waitForQuestion("Second?");
});

test("a form, an approval, feedback and a message work by keyboard", async ({ agent, ui }) => {
  const questions = [
    { question: "Seats?", type: "number" },
    { question: "Renew?", type: "yes_no" },
  ];
  const form = agent.call("request_user_input", { questions });
  await ready(ui);
  await press(ui, "4", "Tab", "2", "Enter");
  expect((await form).answers.map(({ value }) => value)).toEqual([4, false]);

  const approval = agent.call("request_approval", command());
  await ready(ui, "Approve");
  await press(ui, "Enter");
  await tabTo(ui, ui.button("Approve"));
  await press(ui, "Enter");
  await expect(ui.button("Approve")).toBeEnabled();
  expect((await agent.call("inbox_status")).pending).toBe(1);
  await press(ui, "Control+Enter");
  expect((await approval).status).toBe("approved");

  const feedback = agent.raw("interactive_feedback", { summary: "Pushed the branch." });
  await ready(ui, "Done");
  await press(ui, "a", "Enter", "b", "Control+Enter");
  expect((await feedback).content[0].text).toMatch(/:\n\na\nb$/);
  await tabTo(ui, ui.textbox("Message"), 20);
  await press(ui, "c", "Control+Enter");
  expect((await agent.call("await_decision")).updates).toMatchObject([{ kind: "message", text: "c" }]);
});

test("keys meant for another window send nothing, however long the typing goes on", async ({ agent, ui, page }) => {
  // The page's clock is driven from here, so that a slow machine cannot make a pause in the typing.
  await page.clock.install();
  await page.reload();
  await expect(ui.card).toContainText("Nothing to answer");
  await page.clock.pauseAt(Date.now() + 60_000);
  const call = agent.call("ask_user", runner);
  await expect(ui.button("Submit")).toBeDisabled();
  for (let round = 0; round < 4; round++) {
    for (const key of ["1", "Space", "Enter", "e", "Control+Enter"]) {
      await press(ui, key);
      await page.clock.runFor(120);
    }
  }
  await expect(page.getByRole("region", { name: "Typed for another window" })).toContainText("1 e 1 e 1 e 1 e");
  await expect(ui.card.locator("input:checked")).toHaveCount(0);
  expect((await agent.call("inbox_status")).pending).toBe(1);
  await page.clock.runFor(1100);
  await press(ui, "2", "Enter");
  expect((await call).selection).toBe("Jest");
});

test("an input method's Enter sends nothing", async ({ agent, ui }) => {
  agent.call("ask_user", { ...runner, allow_other: true });
  await ready(ui);
  await ui.other("にほん");
  for (const init of [{ isComposing: true }, { keyCode: 229 }, { isComposing: true, ctrlKey: true }]) {
    await ui.textbox("Your answer").dispatchEvent("keydown", { key: "Enter", ...init });
  }
  await expectNothingSent(ui, agent);
});

test("a click that focuses the window does not approve", async ({ agent, ui, page }) => {
  agent.call("request_approval", command());
  await ready(ui, "Approve");
  await ui.button("Approve").hover();
  await page.evaluate(() =>
    document.addEventListener("pointerdown", () => dispatchEvent(new Event("focus")), { capture: true, once: true }),
  );
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.mouse.down();
  await page.mouse.up();
  await expect(ui.button("Approve")).toBeDisabled();
  await page.clock.resume();
  await expectNothingSent(ui, agent);
});
