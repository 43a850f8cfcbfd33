import { computed, effect, signal } from "@preact/signals";
import { isQueued } from "../../server/protocol/records.ts";
import { call, connection, onEvent } from "../transport/socket.ts";
import { agents } from "./agents.ts";
import { askedToStay, openedByPopask } from "./arrival.ts";
import { reportFault } from "./faults.ts";
import { focusInComposer, hasDraft, recipient } from "./messages/messages.ts";
import { loading, session, showsHistory } from "./navigation.ts";
import { announcePresence, attentive, pinned } from "./presence.ts";
import { awaitsReport, staysForFailure } from "./reports.ts";
import { byAge, openRequests, savedAnswers } from "./requests.ts";

/** Long enough for a follow-up question to find the window still there. */
const LINGER = 5000;
const LINGER_WITHOUT_FOCUS = 1500;
const CLOSES_WITHIN = 300;

/** The browser did not let the window close. */
const refused = signal(false);

/** Browsers let a page close its window only while it has no history. */
const mayClose = () => openedByPopask.value && !refused.value && history.length === 1;

/** An agent has had its feedback and is expected back with another round. */
const expectsAnotherRound = computed(() => {
  const latest = new Map(byAge.value.map((summary) => [`${summary.agent.id} ${summary.kind}`, summary]));
  return [...latest.values()].some(({ continues, agent }) => continues && agents.value.get(agent.id)?.present);
});

const hasWorkLeft = computed(() => {
  const current = session.value;
  const open = openRequests.value.some(({ agentPresent }) => agentPresent);
  const unheard = savedAnswers.value.some(({ id, agentPresent }) => agentPresent || id === current?.id);
  const queued = [...agents.value.values()].some(({ present, messages }) => present && messages.some(isQueued));
  const writing = focusInComposer.value
    ? hasDraft.value || recipient.value?.present
    : hasDraft.value && recipient.value;
  return Boolean(
    open || unheard || queued || writing || expectsAnotherRound.value || current?.touched.value || loading.value,
  );
});

const idle = computed(() => {
  const wanted = pinned.value || askedToStay.value || showsHistory.value || hasWorkLeft.value || staysForFailure.value;
  return !wanted && connection.value === "connected" && mayClose();
});

/** The hub has the last word, since a request may be on its way to this page. */
async function close(): Promise<void> {
  if (!(await call("mayClose", {}))) return;
  const closing = idle.value;
  if (closing) window.close();
  setTimeout(
    () => {
      refused.value = closing;
      announcePresence();
    },
    closing ? CLOSES_WITHIN : 0,
  );
}

/** Closes the window after a while, or as soon as the person turns away. Returns the way to call that off. */
function closeSoon(): () => void {
  const tryClosing = () => close().catch(reportFault);
  // A window that has shown nothing may be ahead of its request.
  const hasShownCard = session.value !== undefined;
  // Only Escape cuts short the wait for a report. A failure then opens a new window.
  const tryUnasked = awaitsReport.value ? () => {} : tryClosing;
  const timer = setInterval(tryUnasked, hasShownCard && !document.hasFocus() ? LINGER_WITHOUT_FOCUS : LINGER);
  const stop = new AbortController();
  const onKey = ({ key }: KeyboardEvent) => key === "Escape" && !document.querySelector("dialog[open]") && tryClosing();
  // Capturing, it does not hear the Escape that has just closed History.
  window.addEventListener("keydown", onKey, { signal: stop.signal, capture: true });
  // Focus that moves into a frame blurs the window too.
  const onBlur = () => setTimeout(() => hasShownCard && !document.hasFocus() && tryUnasked());
  window.addEventListener("blur", onBlur, { signal: stop.signal });
  return () => {
    clearInterval(timer);
    stop.abort();
  };
}

export function startClosing(): void {
  effect(() => (idle.value ? closeSoon() : undefined));
  onEvent(({ event }) => {
    if (event === "retire" && !attentive.value && mayClose()) window.close();
  });
}
