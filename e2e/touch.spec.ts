import { devices } from "@playwright/test";
import { samples } from "../scripts/lib/samples.ts";
import { expect, test } from "./support/fixtures.ts";
import { holdScripts } from "./support/page.ts";
import { runner } from "./support/samples.ts";

test.use({ sharesHub: true });

const { defaultBrowserType: _browser, ...phone } = devices["iPhone 13"];
test.use(phone);

/** The controls that a finger could miss, but for a diff's lines. A radio button or checkbox is pressed by its label. */
function smallTargets() {
  return [...document.querySelectorAll("button:not(.gutter), select, summary, textarea, input, [role=button]")]
    .filter((control) => control.checkVisibility())
    .map((control) => (/radio|checkbox/.test(control.type) && control.closest("label")) || control)
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.cloneNode().outerHTML);
}

test("every kind of card has large targets and no key hints, and raises no keyboard", async ({ agent, ui }) => {
  for (const [name, [tool, args]] of Object.entries(samples)) {
    agent.call(tool, args);
    await ui.waitForQuestion();
    await expect.poll(() => ui.page.evaluate(smallTargets), name).toEqual([]);
    await expect(ui.page.locator("kbd:visible, input:focus, textarea:focus"), name).toHaveCount(0);
    expect(await ui.page.evaluate(() => document.documentElement.scrollWidth), name).toBe(phone.viewport.width);
    const [{ id }] = (await agent.call("inbox_status")).requests;
    await agent.call("report_result", { id, status: "withdrawn" });
    await expect(ui.page.locator("main[data-status=pending]")).toHaveCount(0);
  }
});

/** No keyboard can be raised here, so the page is told what a phone would tell it. */
function leaveInView(page, height) {
  return page.evaluate((value) => {
    Object.defineProperty(visualViewport, "height", { value, configurable: true });
    visualViewport.dispatchEvent(new Event("resize"));
  }, height);
}

test("the sending button stays above the on-screen keyboard, also one that is up before the code for it", async ({
  agent,
  home,
  page,
}) => {
  const letTouchCodeThrough = await holdScripts(page, /visualViewport/);
  const ui = await home.open(page);
  const call = agent.call("ask_user", runner);
  await ui.option("Jest").tap();
  const leftInView = 330;
  const bottomOf = (control) => control.evaluate((element) => element.getBoundingClientRect().bottom);

  await ui.textbox("Message").fill("Not now");
  await leaveInView(page, leftInView);
  letTouchCodeThrough();
  await expect.poll(() => bottomOf(ui.button("Send message"))).toBeLessThanOrEqual(leftInView);

  await leaveInView(page, phone.viewport.height);
  expect(await bottomOf(ui.button("Send message"))).toBeGreaterThan(leftInView);
  await leaveInView(page, leftInView);
  expect(await bottomOf(ui.button("Send message"))).toBeLessThanOrEqual(leftInView);

  await ui.option("Jest").focus();
  await ui.comment("A long comment.\n".repeat(20));
  expect(await bottomOf(ui.button("Submit"))).toBeLessThanOrEqual(leftInView);
  await ui.button("Submit").tap();
  expect((await call).selection).toBe("Jest");
});
