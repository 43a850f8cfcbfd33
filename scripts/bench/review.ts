import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { connectAgent } from "../lib/agent.ts";
import { longestTask, watchTasks } from "./long-tasks.ts";
import { median, plainPage, type Rig, type Row } from "./rig.ts";

const DIFF_LINES = 25_000;
const EDITED_LINES = 10_000;

function largeDiff(files: number): string {
  const length = DIFF_LINES / files;
  const file = (number: number) => {
    const lines = Array.from(
      { length },
      (_, n) => `${" -+  "[n % 5]}  const value${number}_${n} = compute(input, "${n}");`,
    );
    const [name, count] = [`src/part${number}.ts`, length * 0.8];
    return `--- a/${name}\n+++ b/${name}\n@@ -1,${count} +1,${count} @@\n${lines.join("\n")}\n`;
  };
  return Array.from({ length: files }, (_, number) => file(number)).join("");
}

/** Runs in the page: the mean length of a frame while scrolling at 6,000 px a second, from the middle on. */
async function meanFrame(scroller: HTMLElement): Promise<number> {
  const frames = 300;
  scroller.scrollTop = scroller.scrollHeight / 2;
  const began = await new Promise<number>(requestAnimationFrame);
  for (let frame = 0; frame < frames; frame++) {
    scroller.scrollTop += 100;
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - began) / frames;
}

/** The time from each real key to the end of the frame that shows it. */
async function timeKeys(page: Page): Promise<number[]> {
  const times = await page.evaluateHandle(() => {
    const list: number[] = [];
    const time = ({ timeStamp }: Event) =>
      requestAnimationFrame(() => setTimeout(() => list.push(performance.now() - timeStamp)));
    addEventListener("keydown", time, true);
    return list;
  });
  await page.keyboard.type("a few more words, typed", { delay: 150 });
  return times.jsonValue();
}

export function largeReviews(rig: Rig) {
  return rig.withHome<Row[]>(async (home) => {
    const cwd = realpathSync(mkdtempSync(join(tmpdir(), "popask-bench-")));
    const agent = await connectAgent(home.server, { cwd });
    const page = await plainPage(rig.browser);
    await page.setViewportSize({ width: 1280, height: 900 });
    await page.addInitScript(watchTasks);
    const ui = await home.open(page);
    const ask = async (title: string, args: object) => {
      const { id } = await agent.call("request_approval", { title, wait: false, ...args });
      await page.locator("h1", { hasText: title }).waitFor();
      return () =>
        page
          .locator('[data-action="Reject"]')
          .click()
          .then(() => agent.call("await_decision", { id }));
    };
    const rows: Row[] = [];
    const add = (measure: string, value: number, most: number) =>
      rows.push([measure, "ms", value, undefined, { most }]);

    for (const files of [1, 250]) {
      const name = `25,000-line diff in ${files} file${files > 1 ? "s" : ""}`;
      writeFileSync(join(cwd, "large.diff"), largeDiff(files));
      await longestTask(page);
      const reject = await ask(name, { preview: { path: "large.diff" } });
      await page.locator(".diff-line").first().waitFor();
      add(`${name}, longest task to show it`, await longestTask(page), 200);
      add(`${name}, mean frame while scrolling`, await page.locator(".scroll").evaluate(meanFrame), 33);
      await longestTask(page);
      const lastLine = `value${files - 1}_${DIFF_LINES / files - 1} `;
      await page.locator(".diff-find input").fill(lastLine);
      await page.locator(".diff-line.found", { hasText: lastLine }).first().waitFor();
      add(`${name}, longest task to find its last line`, await longestTask(page), 200);
      await reject();
    }

    const body = Array.from({ length: EDITED_LINES }, (_, n) => `Line ${n} of a long text to approve.`).join("\n");
    const reject = await ask("A long edit", { preview: { format: "text", body }, editable: true });
    await ui.click("Edit");
    await longestTask(page);
    add("Editing a 10,000-line approval, median key", median(await timeKeys(page)), 50);
    await reject();

    execFileSync("git", ["init"], { cwd, stdio: "pipe" });
    writeFileSync(join(cwd, "video.mp4"), "");
    truncateSync(join(cwd, "video.mp4"), 2 ** 30);
    const decide = await ask("A large untracked file", { preview: { git: "working" } });
    const began = performance.now();
    await decide();
    add("Working tree with a 1 GB untracked file, Reject to result", performance.now() - began, 2000);
    await Promise.all([agent.client.close(), page.close()]);
    rmSync(cwd, { recursive: true });
    return rows;
  });
}
