import { setTimeout as delay } from "node:timers/promises";
import { connectAgent } from "../lib/agent.ts";
import { longestTask, watchTasks } from "./long-tasks.ts";
import { plainPage, type Rig, type Row } from "./rig.ts";

const DISMISSED = 500;
const question = (title: string) => ({ title, options: ["Yes", "No"] });

/** Hundreds of requests dismissed at once. */
export function bulk(rig: Rig) {
  return rig.withHome<Row[]>(async (home) => {
    const page = await plainPage(rig.browser);
    await page.addInitScript(watchTasks);
    const ui = await home.open(page);
    const impatient = { env: { POPASK_WAIT_SECONDS: "0.001" } };
    const [leaving, other] = [await connectAgent(home.server, impatient), await connectAgent(home.server)];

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
    await Promise.all([other.client.close(), page.close()]);
    return [
      ["Dismissing 500 requests, another agent's slowest call", "ms", slowestCall, undefined, { most: 100 }],
      ["Dismissing 500 requests, longest task", "ms", task, undefined, { most: 200 }],
    ];
  });
}
