import { setTimeout as delay } from "node:timers/promises";
import { readHostStatus } from "../../home/sessions.ts";
import type { Session } from "../../protocol/session.ts";

const LOOK_EVERY = 50;

/** Resolves once Claude Code's status file shows that its prompt has gone, even if it went before this was called. */
export async function leftPrompt({ statusFile }: Session): Promise<void> {
  let hasAsked = false;
  for (;;) {
    const host = readHostStatus(statusFile);
    if (host?.status === "waiting") hasAsked = true;
    else if (host && (hasAsked || host.writtenAt > performance.timeOrigin)) return;
    await delay(LOOK_EVERY, undefined, { ref: false });
  }
}
