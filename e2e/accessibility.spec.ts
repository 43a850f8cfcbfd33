import { explanation, samples } from "../scripts/lib/samples.ts";
import { accessibilityFaults } from "./support/accessibility.ts";
import { expect, test } from "./support/fixtures.ts";
import { png, ready } from "./support/page.ts";

test.use({ sharesHub: true });

test.use({ contextOptions: { reducedMotion: "reduce" } });

/** Checks a view in both themes: the light one narrow and the dark one wide, which covers both layouts too. */
async function expectAccessible({ page }) {
  for (const [colorScheme, width] of [
    ["light", 360],
    ["dark", 1200],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 760 });
    expect(await accessibilityFaults(page), colorScheme).toEqual([]);
  }
}

test("the idle page, a choice with its thread, the help and an outcome @own-hub", async ({ agent, ui }) => {
  await expect(ui.card).toContainText("Nothing to answer");
  await expectAccessible(ui);
  const call = agent.call(...samples.approaches);
  await ui.choose("`SET NX` in Redis");
  await ui.explain("`SET NX` in Redis", "How?");
  agent.call("await_decision", { id: (await call).id, explanation });
  await expect(ui.card).toContainText("cannot close it");
  await expectAccessible(ui);
  await ui.button("Keyboard shortcuts").click();
  await expectAccessible(ui);
  await ui.button("Close").click();
  await ui.submit();
  await expect(ui.card).toContainText("Delivered");
  await expectAccessible(ui);
});

test("a long list, an inbox with ticks, and the history", async ({ agent, ui }) => {
  agent.call(...samples.templates);
  await ready(ui);
  await expectAccessible(ui);
  await ui.skip();
  for (const name of ["features", "assumed", "irreversible"]) agent.call(...samples[name]);
  await ui.choose("Billing");
  await expectAccessible(ui);
  await ui.button("History").click();
  await expect(ui.card).toContainText("Skipped");
  await expectAccessible(ui);
});

test("a form with faults and assumptions", async ({ agent, ui }) => {
  const questions = ["timeOff", "assumed", "irreversible"].flatMap((name) => samples[name][1].questions);
  agent.call("request_user_input", { questions });
  await ui.textbox("First day").fill("03/04/2099");
  await ui.click("Submit");
  await expect(ui.card).toContainText("This needs an answer.");
  await expectAccessible(ui);
});

test("approvals: a diff, Markdown and the editor", async ({ agent, ui }) => {
  agent.call(...samples.patch);
  await ready(ui, "Approve");
  await expectAccessible(ui);
  await ui.reject();
  agent.call(...samples.announcement);
  await ready(ui, "Edit");
  await expectAccessible(ui);
  await ui.edit("Shorter.");
  await expectAccessible(ui);
});

test("a feedback thread with a picture and a queued message", async ({ agent, ui, page }) => {
  const call = agent.raw(...samples.summary);
  await page
    .getByLabel("Attach files")
    .setInputFiles({ name: "shot.png", mimeType: "image/png", buffer: await png(page, 90, 60) });
  await ui.submit();
  await call;
  await ui.textbox("Message").fill("One more thing");
  await ui.button("Send message").click();
  await expect(page.getByText("Queued")).toBeVisible();
  await expectAccessible(ui);
  await agent.raw("interactive_feedback", { summary: "Merged the duplicates." });
  await ready(ui, "Done");
  await expectAccessible(ui);
});
