import { batch, signal } from "@preact/signals";
import type { PageParams } from "../../../server/protocol/page-calls.ts";
import { onEvent } from "../../transport/socket.ts";
import { leaveCardFor, liveCard, show, showsHistory } from "../navigation.ts";

export type Search = PageParams<"history">;

/** Kept outside the view, so that it is still there after a look at an entry. */
export const search = signal<Search>({ query: "", page: 0 });

/** The entry that was opened from History, and the card that it took the place of. */
export const openedEntry = signal<{ id: string; cardBefore?: string } | undefined>(undefined);

export function openEntry(id: string): void {
  openedEntry.value = { id, cardBefore: liveCard.value?.id };
  show(id);
}

export function showsEntry(): boolean {
  return !showsHistory.value && liveCard.value !== undefined && liveCard.value.id === openedEntry.value?.id;
}

/** From an opened entry this goes back to the same search. Otherwise it starts a new one. */
export function openHistory(filter?: Partial<Search>): void {
  batch(() => {
    const goesBack = showsEntry();
    if (goesBack) leaveCardFor(openedEntry.value?.cardBefore);
    if (!goesBack || filter) {
      openedEntry.value = undefined;
      search.value = { query: "", page: 0, ...filter };
    }
    showsHistory.value = true;
  });
}

// Another tab may have cleared History, also while this one was cut off. A new object makes the view search again.
onEvent(({ event }) => {
  if (event === "cleared" || event === "snapshot") search.value = { ...search.value };
});
