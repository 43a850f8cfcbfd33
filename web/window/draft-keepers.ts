import { DraftKeeper } from "../card/drafts.ts";
import { onEvent } from "../transport/socket.ts";
import { cardHost } from "./card-host.ts";

/** A keeper outlives its card, so that a draft is still saved after the person has moved on. */
const keepers = new Map<string, DraftKeeper>();

export function keeperFor(id: string): DraftKeeper {
  const keeper = keepers.get(id) ?? new DraftKeeper(id, cardHost);
  keepers.set(id, keeper);
  return keeper;
}

onEvent((event) => {
  if (event.event === "draft") keepers.get(event.id)?.receive(event.draft);
});
