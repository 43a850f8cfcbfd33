import { batch, effect, signal } from "@preact/signals";
import type { Summary } from "../../server/protocol/page-calls.ts";
import { Session } from "../card/session.ts";
import { loadCard } from "../card/views.ts";
import { call, onEvent } from "../transport/socket.ts";
import { requestInPath, showInAddress } from "./arrival.ts";
import { cardHost } from "./card-host.ts";
import { keeperFor } from "./draft-keepers.ts";
import { clearFault, reportFault } from "./faults.ts";
import { openRequests, summaries, unseenFailures, updateSummary } from "./requests.ts";
import { stopTyping, typingInCard } from "./typing.ts";

export const session = signal<Session | undefined>(undefined);
export const showsHistory = signal(false);

/** The card that is on its way to the screen. */
export const loading = signal<string | undefined>(undefined);

/** A window can be quicker than the request that it was opened for. */
let expected = requestInPath;
const failed = new Set<string>();

export async function show(id: string, { chosen = false } = {}): Promise<void> {
  const before = session.peek();
  loading.value = id;
  try {
    const card = await call("card", { id, withContent: true });
    if (card?.content) await loadCard(card, card.content);
    // The person may have begun on the card that was about to give way.
    const kept =
      !chosen &&
      before &&
      (before.touched.peek() || (typingInCard.peek() && !before.won.peek())) &&
      before.summary.peek().replacedBy !== id;
    if (loading.peek() !== id || !card?.content || kept) return;
    const keeper = keeperFor(id);
    if (card.draft) keeper.load(card.draft);
    const next = new Session(card, card.content, keeper, cardHost);
    if (id === expected) expected = undefined;
    showInAddress(id);
    batch(() => {
      if (chosen) next.touched.value = true;
      if (chosen) showsHistory.value = false;
      if (!summaries.peek().has(id)) updateSummary(card.summary);
      clearFault();
      if (before?.summary.peek().replacedBy === id) next.continueFrom(before);
      else stopTyping();
      session.value = next;
    });
  } catch (error) {
    failed.add(id);
    reportFault(error);
  } finally {
    if (loading.peek() === id) loading.value = undefined;
  }
}

/** Takes the card on show away, and goes back to request `id` if that is still open. */
export function leaveCardFor(id: string | undefined): void {
  expected = id;
  showInAddress(undefined);
  session.value = undefined;
}

export function stepThroughInbox(step: number): void {
  const open = openRequests.value;
  const index = open.findIndex(({ id }) => id === (loading.value ?? session.value?.id));
  const next = open.at(index < 0 ? 0 : (index + step) % open.length);
  if (next) show(next.id, { chosen: true });
}

function urgency({ status, awaited, agentPresent }: Summary): number {
  if (status !== "pending") return 0;
  return Number(awaited) + Number(agentPresent);
}

function isInUse(current: Session): boolean {
  const awaitsExplanation = current.explaining.value && current.summary.value.agentPresent && current.isOpen.value;
  // Once this page has sent its own answer, the sentence is finished.
  const inMidSentence = typingInCard.value && !current.won.value;
  return current.touched.value || awaitsExplanation || inMidSentence;
}

/** The request that should take the place of the one on show, if any. */
function successor(current: Session | undefined): string | undefined {
  const summary = current?.summary.value;
  if (summary?.replacedBy && !failed.has(summary.replacedBy)) return summary.replacedBy;
  if (current && isInUse(current)) return undefined;
  const open = openRequests.value.filter(({ id }) => !failed.has(id));
  if (open.some(({ id }) => id === expected)) return expected;
  const failure = unseenFailures.value.find(({ id }) => !failed.has(id));
  if (open.length === 0) return summary?.reported === "execute_failed" ? undefined : failure?.id;
  const highest = Math.max(...open.map(urgency));
  return !summary || highest > urgency(summary) ? open.find((each) => urgency(each) === highest)?.id : undefined;
}

async function refresh(current: Session): Promise<void> {
  const card = await call("card", { id: current.id, withContent: false });
  batch(() => {
    if (card) current.update(card);
    if (card) updateSummary(card.summary);
    else if (session.peek() === current) leaveCardFor(undefined);
  });
}

export function startNavigation(): void {
  if (requestInPath) show(requestInPath);
  onEvent(({ event }) => {
    // Either may mean that the card on show has changed unseen, or is gone.
    if (event !== "snapshot" && event !== "cleared") return;
    const current = session.peek();
    failed.clear();
    if (current) refresh(current).catch(reportFault);
  });

  effect(() => {
    const id = loading.value === undefined ? successor(session.value) : undefined;
    if (id) show(id);
  });

  let refreshedTo = "";
  effect(() => {
    const current = session.value;
    if (!current) return;
    const { id, revision } = current.summary.value;
    if (revision === current.card.value.summary.revision || refreshedTo === `${id} ${revision}`) return;
    refreshedTo = `${id} ${revision}`;
    refresh(current).catch(reportFault);
  });
}
