import { parseArgs } from "node:util";
import { callRunningHub } from "../asker/call-hub.ts";
import { homeFolder } from "../home/paths.ts";
import { readPause, savePause } from "../home/pause.ts";
import { pauseText } from "../install/window-checks.ts";
import { InputError } from "../protocol/errors.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../protocol/limits.ts";
import { commandSettings } from "./settings.ts";

const UNITS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY };
const LONGEST_PAUSE = 365 * DAY;

export function readDuration(text: string): number {
  const parts = [...text.matchAll(/(\d+(?:\.\d+)?)([smhd]) */gy)];
  const span = parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (UNITS[unit] ?? 0), 0);
  if (span > 0 && span <= LONGEST_PAUSE && parts.map(([part]) => part).join("") === text) return span;
  throw new InputError(`The duration must be like 30m, 2h or 1h30m, and at most 365d, not ${JSON.stringify(text)}.`);
}

async function pauseUntil(time: number): Promise<void> {
  const settings = commandSettings();
  savePause(settings.home, time);
  await callRunningHub(settings, "pauseChanged", {});
}

export async function pause(args: string[]): Promise<void> {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  const until = positionals.length > 0 ? Date.now() + readDuration(positionals.join(" ")) : Infinity;
  await pauseUntil(until);
  console.log(pauseText(until));
}

export async function resume(args: string[]): Promise<void> {
  parseArgs({ args });
  const wasPaused = readPause(homeFolder()) > Date.now();
  if (wasPaused) await pauseUntil(Date.now());
  console.log(wasPaused ? "Resumed. Whatever has been waiting opens now." : "popask was not paused.");
}
