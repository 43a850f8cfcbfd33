import { computed, effect, signal } from "@preact/signals";
import { strayText } from "../card/stray-keys.ts";
import { call, connection, onEvent } from "../transport/socket.ts";
import { agents } from "./agents.ts";
import { askedToStay, openedByPopask } from "./arrival.ts";
import { reportFault } from "./faults.ts";
import { focusInComposer, hasDraft, recipient, strandedUnsent } from "./messages/messages.ts";
import { cardState, loading, session, showsHistory } from "./navigation.ts";
import { announcePresence, attentive, pinned } from "./presence.ts";
import { reasonToStay, type WindowState } from "./rules.ts";

/** Just long enough to see that the answer went. While a script runs, the hub is asked again this often. */
const CLOSES_AFTER = 400;
/** A window that has shown nothing may be ahead of its request. */
const EMPTY_CLOSES_AFTER = 5000;
const REFUSAL_KNOWN_AFTER = 300;

/** The browser did not let the window close. */
const refused = signal(false);

/** Browsers let a page close its window only while it has no history. */
export const canClose = () => openedByPopask.value && !refused.value && history.length === 1;

function windowState(): WindowState {
  const writesMessage = focusInComposer.value
    ? hasDraft.value || recipient.value?.present === true
    : hasDraft.value && recipient.value !== undefined;
  // These words are nowhere else, so they would go with the window.
  const holdsWords = strayText.value !== "" || strandedUnsent.value.length > 0;
  return {
    ...cardState(),
    presentAgents: [...agents.value.values()].filter(({ present }) => present).map(({ agent }) => agent.id),
    inUse: pinned.value || askedToStay.value || showsHistory.value || writesMessage || holdsWords,
  };
}

const isDone = computed(
  () => canClose() && connection.value === "connected" && !loading.value && !reasonToStay(windowState()),
);

function closeWindow(): void {
  window.close();
  setTimeout(() => {
    refused.value = true;
    announcePresence();
  }, REFUSAL_KNOWN_AFTER);
}

/** The hub has the last word, since a request may be on its way to this page. */
async function closeIfHubAgrees(): Promise<void> {
  if (!(await call("mayClose", {}))) return;
  if (isDone.value) closeWindow();
  else announcePresence();
}

/** Has the hub pause, so that no window takes this one's place, and closes. */
export async function closeUntilLater(): Promise<void> {
  // A file is in the draft only once it has been uploaded.
  await session.value?.uploads.finished();
  await call("later", {});
  closeWindow();
}

export function startClosing(): void {
  effect(() => {
    if (!isDone.value) return;
    const delay = session.value ? CLOSES_AFTER : EMPTY_CLOSES_AFTER;
    const timer = setInterval(() => closeIfHubAgrees().catch(reportFault), delay);
    return () => clearInterval(timer);
  });
  onEvent(({ event }) => {
    if (event === "retire" && !attentive.value && canClose()) window.close();
  });
}
