import { computed, effect } from "@preact/signals";
import { strayText } from "../card/stray-keys.ts";
import { call, connection } from "../transport/socket.ts";
import { agents, liveSessions } from "./agents.ts";
import { askedToStay, canClose, closingRefused } from "./arrival.ts";
import { reportFault } from "./faults.ts";
import { focusInComposer, hasDraft, recipient, strandedUnsent } from "./messages/messages.ts";
import { cardState, liveCard, loading, showsHistory } from "./navigation.ts";
import { announcePresence, hasKeyboard, pinned } from "./presence.ts";
import { reasonToStay, type WindowState } from "./rules.ts";

/** Just long enough to see that the answer went. While a script runs, the hub is asked again this often. */
const CLOSES_AFTER = 400;
/** A window that has shown nothing may be ahead of its request. */
const EMPTY_CLOSES_AFTER = 5000;
/** Long enough to read why the answer on show has not been delivered. */
const UNDELIVERED_CLOSES_AFTER = 8000;
const REFUSAL_KNOWN_AFTER = 300;

function windowState(): WindowState {
  const writesMessage = focusInComposer.value
    ? hasDraft.value || recipient.value?.present === true
    : hasDraft.value && recipient.value !== undefined;
  // Stray text and messages that were taken back are stored nowhere else, so closing would lose them.
  const holdsWords = strayText.value !== "" || strandedUnsent.value.length > 0;
  const cards = cardState();
  const looksAround = showsHistory.value || (cards.setAside !== undefined && hasKeyboard.value);
  const stopped = liveSessions.value.filter(({ session }) => session?.state !== "working");
  const pastWaking = stopped.filter(({ session }) => session?.wake === "none" || session?.wake === "ignored");
  const present = [...agents.value.values()].filter((view) => view.present && !stopped.includes(view));
  return {
    ...cards,
    presentAgents: present.map(({ agent }) => agent.id),
    agentsPastWaking: pastWaking.map(({ agent }) => agent.id),
    inUse: pinned.value || askedToStay.value || looksAround || writesMessage || holdsWords,
  };
}

const isDone = computed(
  () => canClose() && connection.value === "connected" && !loading.value && !reasonToStay(windowState()),
);

function closeWindow(): void {
  window.close();
  setTimeout(() => {
    closingRefused.value = true;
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
  await liveCard.value?.uploads.finished();
  await call("later", {});
  closeWindow();
}

export function startClosing(): void {
  effect(() => {
    if (!isDone.value) return;
    const afterCard = liveCard.value?.summary.value.state === "saved" ? UNDELIVERED_CLOSES_AFTER : CLOSES_AFTER;
    const delay = liveCard.value ? afterCard : EMPTY_CLOSES_AFTER;
    const timer = setInterval(() => closeIfHubAgrees().catch(reportFault), delay);
    return () => clearInterval(timer);
  });
}
