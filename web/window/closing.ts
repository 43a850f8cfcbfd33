import { computed, effect, signal } from "@preact/signals";
import { call, connection, onEvent } from "../transport/socket.ts";
import { askedToStay, openedByPopask } from "./arrival.ts";
import { reportFault } from "./faults.ts";
import { correspondents, inComposer, isComposing } from "./messages/messages.ts";
import { loading, session, showsHistory } from "./navigation.ts";
import { announcePresence, attentive, pinned } from "./presence.ts";
import { exchangeInHand, openRequests, savedAnswers } from "./requests.ts";

const LINGER = 1500;
/** A window that has shown nothing may be ahead of its request. */
const LINGER_WHEN_EMPTY = 5000;
const CLOSES_WITHIN = 300;

const refused = signal(false);

/** Browsers let a page close its window only while it has no history. */
const mayClose = () => openedByPopask.value && !refused.value && history.length === 1;

const somethingInHand = computed(() => {
  const current = session.value;
  const unheard = savedAnswers.value.some(({ id, agentPresent }) => agentPresent || id === current?.id);
  const queued = correspondents.value.some(
    ({ present, messages }) => present && messages.some((each) => !each.deliveredAt),
  );
  const writing = (isComposing.value || inComposer.value) && correspondents.value.length > 0;
  const open = openRequests.value.some(({ agentPresent }) => agentPresent);
  return Boolean(
    open || unheard || queued || writing || exchangeInHand.value || current?.touched.value || loading.value,
  );
});

const idle = computed(() => {
  const wanted = pinned.value || askedToStay.value || showsHistory.value || somethingInHand.value;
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
