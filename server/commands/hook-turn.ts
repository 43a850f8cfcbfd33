import { spawn } from "node:child_process";
import { turnEnded } from "../asker/calls.ts";
import { HubClient } from "../asker/hub-client.ts";
import { distFile } from "../home/package.ts";
import { readSettings } from "../home/settings.ts";
import { wakeText } from "../hosts/shared/hook-format.ts";
import type { Host } from "../hosts/shared/host.ts";
import { messageOf } from "../protocol/errors.ts";
import { limits } from "../protocol/limits.ts";
import { hookAgent } from "../protocol/records.ts";
import type { Session } from "../protocol/session.ts";

/** Even in the widest script, this many characters are within the limit for a request's text. */
const LONGEST_MESSAGE = limits.textBytes / 4;

export interface EndedTurn {
  session: Session;
  /** Absent for a turn that gets no card. */
  message?: string;
}

/** Shows a stopped turn, and waits until there is something to wake its agent for, or until another turn starts. */
export async function waitToWake(host: Host, { session, message }: EndedTurn): Promise<void> {
  const hub = new HubClient(readSettings(), () => {});
  const caller = { hub, agent: hookAgent(session, process.pid) };
  const { wake } = host.hook ?? {};
  const turn = { session: session.id, at: session.at, message: message?.slice(-LONGEST_MESSAGE) };
  try {
    const { result, hubStopped } = await turnEnded(caller, { ...turn, canWake: wake !== undefined });
    if (!wake || hubStopped || result.id === undefined) return;
    await wake(wakeText(result.id), session).catch((error) => {
      console.error(`popask hook: ${messageOf(error)}`);
      // The page then says that the answer waits for the person's next prompt in the terminal.
      return turnEnded(caller, { ...turn, message: undefined, canWake: false });
    });
  } finally {
    hub.close();
  }
}

/** For a host that holds its terminal until its hook has ended. The turn goes by pipe, since it is the agent's words. */
export function waitInAnotherProcess(host: Host, turn: EndedTurn): void {
  const args = [distFile("cli.js"), "hook", host.name, "--wait"];
  const child = spawn(process.execPath, args, {
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.on("error", () => {}).unref();
  child.stdin.on("error", () => {}).end(JSON.stringify(turn));
}
