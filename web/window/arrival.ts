import { signal } from "@preact/signals";
import { ticketInAddress } from "../transport/credentials.ts";
import { storedSignal } from "../transport/storage.ts";

const ticket = ticketInAddress();

/** The request that this window was opened for, or was showing before a reload. */
export const requestInPath =
  /^\/r\/([\w-]+)$/.exec(location.pathname)?.[1] ?? /[?&]request=([\w-]+)/.exec(location.search)?.[1];

/** A window that the person opened from a link is theirs to close. */
export const openedByPopask = storedSignal("sessionStorage", "opened", false);

/** Set by `popask open`, until the person has answered something. */
export const askedToStay = storedSignal("sessionStorage", "stay", false);

if (ticket) {
  openedByPopask.value = ticket.startsWith("w-");
  askedToStay.value = new URLSearchParams(location.search).has("stay");
}

/** This window has just appeared over whatever the person was doing. A reload has no ticket. */
export const appearedUnasked = Boolean(ticket) && openedByPopask.value && !askedToStay.value;

/** The browser did not let the window close. */
export const closingRefused = signal(false);

/** Browsers let a page close its window only while it has no history. */
export const canClose = () => openedByPopask.value && !closingRefused.value && history.length === 1;

/** Only `replaceState` will do: a window with a second history entry may not close itself. */
export function showInAddress(id: string | undefined): void {
  history.replaceState(null, "", (id ? `/r/${id}` : "/") + (ticketInAddress() ? location.search + location.hash : ""));
}
