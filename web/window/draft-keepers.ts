import { DraftKeeper } from "../card/drafts.ts";
import { call, onEvent } from "../transport/socket.ts";
import { cardHost } from "./card-host.ts";
import { reportFault } from "./faults.ts";

/** A keeper outlives its card, so that a draft is still saved after the person has moved on. */
const keepers = new Map<string, DraftKeeper>();

export function keeperFor(id: string): DraftKeeper {
  const keeper = keepers.get(id) ?? new DraftKeeper(id, cardHost);
  keepers.set(id, keeper);
  return keeper;
}

/** The draft may have gone on elsewhere while this page was out of touch. */
async function catchUp(id: string): Promise<void> {
  // A closed window may have left edits to a card that this one does not show.
  const keeper = cardHost.readLocalEdits(id) ? keeperFor(id) : keepers.get(id);
  const card = keeper && (await call("card", { id, withContent: true }));
  if (card?.draft) keeper?.receive(card.draft);
}

// With the hub away, this is how two tabs come to hold one draft, so that neither saves over the other's words.
window.addEventListener("storage", ({ key }) =>
  keepers.get(key?.replace("popask:draft:", "") ?? "")?.followLocalCopy(),
);

onEvent((event) => {
  if (event.event === "snapshot") for (const { id } of event.requests) catchUp(id).catch(reportFault);
  if (event.event === "draft") keeperFor(event.id).receive(event.draft);
});
