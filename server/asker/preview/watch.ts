import { setTimeout as delay } from "node:timers/promises";
import type { AskerParams } from "../../protocol/asker-calls.ts";
import type { PreviewSource } from "../../protocol/kinds/approval.ts";
import { SECOND } from "../../protocol/limits.ts";
import { callOnce } from "../call-hub.ts";
import { runningHub } from "../find-hub.ts";
import { hasMoved } from "./source.ts";

const SHORTEST_PAUSE = 2 * SECOND;
/** The pause is this many times as long as the last reading took, so that a large repository keeps no core busy. */
const PAUSE_FACTOR = 10;

const watched = new Map<string, { home: string; source: PreviewSource }>();

/** Gives `undefined` when no hub is running. This is no reason to start one. */
async function tellHub(home: string, params: AskerParams<"sourceState">) {
  const reached = await runningHub(home);
  return reached && callOnce(reached, "sourceState", params);
}

/** Reads the sources one after another, so that many open approvals do not start many git processes at once. */
async function readSources(): Promise<void> {
  for (const [id, { home, source }] of watched) {
    const tell = (moved?: boolean) => tellHub(home, { id, hasMoved: moved }).catch(() => undefined);
    const state = await tell();
    if (state?.isOpen === false) watched.delete(id);
    else if (state?.hasPage) await tell(await hasMoved(source));
    else return;
  }
}

/** While an approval is open and the person has a page, reads its source now and then, so the card can say that it moved. */
export async function watchSource(home: string, id: string, source: PreviewSource): Promise<void> {
  const isRunning = watched.size > 0;
  watched.set(id, { home, source });
  if (isRunning) return;
  for (let pause = SHORTEST_PAUSE; watched.size > 0; ) {
    await delay(pause, undefined, { ref: false });
    const began = Date.now();
    await readSources();
    pause = Math.max(SHORTEST_PAUSE, (Date.now() - began) * PAUSE_FACTOR);
  }
}
