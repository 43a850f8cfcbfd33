import { computed, effect, signal } from "@preact/signals";
import { call, connection, onEvent } from "../transport/socket.ts";
import { agents, isQueued } from "./agents.ts";
import { askedToStay, openedByPopask } from "./arrival.ts";
import { reportFault } from "./faults.ts";
import { focusInComposer, hasDraft, recipient } from "./messages/messages.ts";
import { loading, session, showsHistory } from "./navigation.ts";
import { announcePresence, attentive, pinned } from "./presence.ts";
import { staysForReport } from "./reports.ts";
import { byAge, openRequests, savedAnswers } from "./requests.ts";

const LINGER = 1500;
/** A window that has shown nothing may be ahead of its request. */
const LINGER_WHEN_EMPTY = 5000;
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
  const wanted = pinned.value || askedToStay.value || showsHistory.value || hasWorkLeft.value || staysForReport.value;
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

export function startClosing(): void {
  effect(() => {
    if (!idle.value) return;
    const timer = setInterval(() => close().catch(reportFault), session.value ? LINGER : LINGER_WHEN_EMPTY);
    return () => clearInterval(timer);
  });
  onEvent(({ event }) => {
    if (event === "retire" && !attentive.value && mayClose()) window.close();
  });
}
