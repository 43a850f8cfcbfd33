import type { Result } from "../../server/protocol/results.ts";
import { longestTask, watchTasks } from "./long-tasks.ts";
import { plainPage, type Rig, type Row } from "./rig.ts";

const [QUESTIONS, OPTIONS] = [50, 200];

const questions = Array.from({ length: QUESTIONS }, (_, number) => ({
  question: `Owner of service ${number + 1}`,
  required: false,
  options: Array.from({ length: OPTIONS }, (_, team) => ({ label: `Team ${team + 1}` })),
}));

export function largeForm(rig: Rig) {
  return rig.withHome<Row[]>(async (home) => {
    const page = await plainPage(rig.browser);
    const ui = await home.open(page);
    await page.evaluate(watchTasks);
    const call = home.call("request_user_input", { questions });
    // Locators by role do their own work in the page, which would be counted.
    await page.locator(".primary:enabled").waitFor();
    const opening = await longestTask(page);

    const last = page.locator(".field").last();
    await last.locator("[type=search]").pressSequentially("Team 150", { delay: 150 });
    await last.locator("[aria-label='Team 150']").click();
    await page.locator(".field .show-all").first().click();
    await page.locator(".dock textarea").pressSequentially("The rest can wait.", { delay: 100 });
    const answering = await longestTask(page);

    await page.locator(".dock .primary").click();
    const { answers } = (await call).structuredContent as Result;
    const sending = await longestTask(page);
    if (answers?.at(-1)?.value !== "Team 150") throw new Error("The large form did not give the picked answer.");
    await ui.page.close();
    return Object.entries({ opening, answering, sending }).map(([step, time]): Row => {
      return [
        `${QUESTIONS} questions of ${OPTIONS} options, longest task while ${step}`,
        "ms",
        time,
        undefined,
        { most: 200 },
      ];
    });
  });
}
