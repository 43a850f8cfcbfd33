import { describeDesktop, machineOf } from "../desktop/description.ts";
import { loadSystem } from "../desktop/load-system.ts";
import { readPause } from "../home/pause.ts";
import type { Settings } from "../home/settings.ts";
import { type Finding, fine, note } from "./finding.ts";

export function pauseText(until: number): string {
  const time = () => new Date(until).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const end = until === Infinity ? "you run popask resume" : `${time()}, or popask resume`;
  return `Paused until ${end}. Agents go on waiting, with no window and no notification.`;
}

async function checkMode(settings: Settings): Promise<Finding[]> {
  const desktop = describeDesktop(settings);
  if (!desktop) return [];
  if (desktop.mode === "now") return [fine("It opens at once, even while you type.")];
  if (desktop.mode === "quiet") return [fine("It never opens by itself. You get a notification, and run popask open.")];
  if ((await loadSystem().idleTime(machineOf(desktop))) !== "unknown")
    return [fine("It waits for a pause in your typing.")];
  return [
    note(
      "Your idle time cannot be read here, so it opens at once, even while you type. POPASK_WINDOW=quiet stops that.",
    ),
  ];
}

/** When a window would open on this desktop. */
export async function checkWindow(settings: Settings): Promise<Finding[]> {
  const pausedUntil = readPause(settings.home);
  return [...(pausedUntil > Date.now() ? [note(pauseText(pausedUntil))] : []), ...(await checkMode(settings))];
}
