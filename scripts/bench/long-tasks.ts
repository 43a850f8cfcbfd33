import { setTimeout as delay } from "node:timers/promises";
import type { Page } from "@playwright/test";

declare global {
  /** In the page: the length of each task over 50 ms. */
  var longTasks: number[];
}

/** Runs in the page. */
export function watchTasks() {
  window.longTasks = [];
  const note = (list: PerformanceObserverEntryList) =>
    longTasks.push(...list.getEntries().map(({ duration }) => duration));
  new PerformanceObserver(note).observe({ type: "longtask" });
}

/** The longest task since the last call. The browser reports none under 50 ms. */
export async function longestTask(page: Page): Promise<number> {
  await delay(1500);
  return page.evaluate(() => Math.max(50, ...longTasks.splice(0)));
}
