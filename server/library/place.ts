import { closeSync, openSync } from "node:fs";
import { callOnce } from "../asker/call-hub.ts";
import { runningHub } from "../asker/find-hub.ts";
import { launchersFor } from "../desktop/launchers.ts";
import { thisMachine } from "../desktop/machine.ts";
import type { Settings } from "../home/settings.ts";

/** There is no window, page or terminal in which a script could ask. */
export class CannotAskError extends Error {
  readonly code = "cannot_ask";
}

/** The keyboard of a process whose stdin is a pipe. */
export const KEYBOARD_DEVICE = process.platform === "win32" ? "\\\\.\\CONIN$" : "/dev/tty";

export function hasTerminal(): boolean {
  if (!process.stderr.isTTY) return false;
  if (process.stdin.isTTY) return true;
  try {
    closeSync(openSync(KEYBOARD_DEVICE, "r"));
    return true;
  } catch {
    return false;
  }
}

const isCi = () => !["", "0", "false"].includes((process.env.CI ?? "").toLowerCase());

async function hasConnectedPage(home: string): Promise<boolean> {
  const hub = await runningHub(home);
  return hub !== undefined && (await callOnce(hub, "hasPage", {})) === true;
}

/** `page` covers a window, a page that is open already, and a printed link. */
export async function placeToAsk(settings: Settings): Promise<"page" | "terminal" | "nowhere"> {
  const { browser, asksInTerminal, home } = settings;
  if (asksInTerminal) return hasTerminal() ? "terminal" : "nowhere";
  if (browser !== undefined) return "page";
  // Some CI machines have a desktop, and nobody looks at it.
  if (!hasTerminal()) return !isCi() || (await hasConnectedPage(home)) ? "page" : "nowhere";
  const canOpenWindow = launchersFor("", undefined, thisMachine()).length > 0;
  return canOpenWindow || (await hasConnectedPage(home)) ? "page" : "terminal";
}
