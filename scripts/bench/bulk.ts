import { setTimeout as delay } from "node:timers/promises";
import type { Locator } from "@playwright/test";
import { connectAgent } from "../lib/agent.ts";
import { longestTask, watchTasks } from "./long-tasks.ts";
import { interleave, plainPage, type Rig, type Row } from "./rig.ts";

const PASTED = "lorem ipsum ".repeat(75_000);
const DISMISSED = 500;
const question = (title: string) => ({ title, options: ["Yes", "No"] });

/** Pastes a 900 kB line, and times it to the end of the frame that shows it. */
async function timePaste(box: Locator) {
  const page = box.page();
  await box.fill("");
  await delay(500);
  const began = performance.now();
  await page.keyboard.insertText(PASTED);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  const time = performance.now() - began;
  await delay(500);
  return { time };
}

/** A huge paste, and hundreds of requests dismissed at once. */
export function bulk(rig: Rig) {
  return rig.withHome<Row[]>(async (home) => {
    const [page, barePage] = [await plainPage(rig.browser), await plainPage(rig.browser)];
    await page.addInitScript(watchTasks);
    await barePage.setContent("<textarea cols=80></textarea>");
    const ui = await home.open(page);
    const impatient = { env: { POPASK_WAIT_SECONDS: "0.001" } };
    const [leaving, other] = [await connectAgent(home.server, impatient), await connectAgent(home.server)];

    const { id } = await leaving.call("ask_user", question("Paste here?"));
    const [paste, barePaste] = await interleave(
      3,
      () => timePaste(ui.textbox("Comments")),
      () => timePaste(barePage.locator("textarea")),
    );
    await ui.comment("");
    await ui.skip();
    await leaving.call("await_decision", { id });

    for (let count = 0; count < DISMISSED; count++) await leaving.call("ask_user", question(`Question ${count}?`));
    await leaving.client.close();
    await other.call("inbox_status");
    await longestTask(page);
    await ui.click(`Dismiss ${DISMISSED} left behind`);
    let slowestCall = 0;
    for (let left = DISMISSED; left > 0; await delay(20)) {
      const began = performance.now();
      left = (await other.call("inbox_status")).pending ?? 0;
      slowestCall = Math.max(slowestCall, performance.now() - began);
    }
    const task = await longestTask(page);
    await Promise.all([other.client.close(), page.close(), barePage.close()]);
    return [
      ["A 900 kB line pasted, against a bare textarea", "ms", paste.time, barePaste.time, { ratio: 1.25 }],
      ["Dismissing 500 requests, another agent's slowest call", "ms", slowestCall, undefined, { most: 100 }],
      ["Dismissing 500 requests, longest task", "ms", task, undefined, { most: 200 }],
    ];
  });
}
