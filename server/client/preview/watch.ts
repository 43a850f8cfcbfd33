import { setTimeout as delay } from "node:timers/promises";
import type { AskerParams } from "../../protocol/asker-calls.ts";
import type { PreviewSource } from "../../protocol/kinds/approval.ts";
import { SECOND } from "../../protocol/limits.ts";
import { Connection } from "../connection.ts";
import { runningHub } from "../find-hub.ts";
import { hasMoved } from "./source.ts";

const SHORTEST_PAUSE = 2 * SECOND;
/** The pause is this many times as long as the last reading took, so that a large repository keeps no core busy. */
const PAUSE_FACTOR = 10;

const watched = new Set<string>();

/** Gives `undefined` when no hub is running. This is no reason to start one. */
async function tellHub(home: string, params: AskerParams<"sourceState">) {
  const reached = await runningHub(home);
  const connection = reached && new Connection(reached);
  return connection?.call("sourceState", params).finally(() => connection.close());
}

/** While an approval is open and the person has a page, reads its source now and then, so the card can say that it moved. */
export async function watchSource(home: string, id: string, source: PreviewSource): Promise<void> {
  if (watched.has(id)) return;
  watched.add(id);
  const tell = (moved?: boolean) => tellHub(home, { id, hasMoved: moved }).catch(() => undefined);
  for (let pause = SHORTEST_PAUSE; watched.has(id); ) {
    await delay(pause, undefined, { ref: false });
    const state = await tell();
    if (state?.isOpen === false) watched.delete(id);
    if (!state?.isOpen || !state.hasPage) continue;
    const began = Date.now();
    await tell(await hasMoved(source));
    pause = Math.max(SHORTEST_PAUSE, (Date.now() - began) * PAUSE_FACTOR);
  }
}
