import { readPause } from "../home/pause.ts";
import type { Settings } from "../home/settings.ts";
import { describeDesktop, machineOf } from "./description.ts";
import { loadSystem } from "./load-system.ts";
import { decideOpening, type Origin } from "./opening-rule.ts";

/** Applies the rule for opening a window where there is no hub yet to do so. */
export async function mayOpenAtOnce(settings: Settings, origin: Origin): Promise<boolean> {
  const desktop = describeDesktop(settings);
  if (!desktop) return false;
  const now = Date.now();
  const situation = { ...desktop, origin, now, wantedSince: now, pausedUntil: readPause(settings.home) };
  const { action } = decideOpening(situation);
  if (action !== "read_idle_time") return action === "open";
  const idleFor = await loadSystem().idleTime(machineOf(desktop));
  return decideOpening({ ...situation, idleFor }).action === "open";
}
