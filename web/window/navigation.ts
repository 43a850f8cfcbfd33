import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { isAsked } from "../../server/protocol/request-state.ts";
import { LiveCard } from "../card/live-card.ts";
import { loadCard } from "../card/views.ts";
import { call, onEvent } from "../transport/socket.ts";
import { requestInPath, showInAddress } from "./arrival.ts";
import { cardHost } from "./card-host.ts";
import { keeperFor } from "./draft-keepers.ts";
import { clearFault, reportFault } from "./faults.ts";
import { byAge, openRequests, summaries, updateSummary } from "./requests.ts";
import { cardToShow, type ShownCard, type WindowState } from "./rules.ts";
import { stopTyping, typingInCard } from "./typing.ts";

interface Navigation extends Pick<WindowState, "asked" | "expected" | "unloadable" | "setAside"> {
  liveCard?: LiveCard;
  /** The person chose `asked`, and it did not come from the page's address. */
  chosen?: boolean;
}

const navigation = signal<Navigation>({ asked: requestInPath, expected: requestInPath, unloadable: [] });

function navigate(change: Partial<Navigation>): void {
  navigation.value = { ...navigation.peek(), ...change };
}

export const liveCard = computed(() => navigation.value.liveCard);
export const showsHistory = signal(false);

function describe({ summary, touched, explaining, isOpen, won }: LiveCard): ShownCard {
  const awaitsExplanation = explaining.value && isAsked(summary.value.state) && isOpen.value;
  // Once this page has sent its own answer, the sentence is finished.
  const inMidSentence = typingInCard.value && !won.value;
  return { summary: summary.value, touched: touched.value, busy: awaitsExplanation || inMidSentence };
}

/** The part of the window's state that is about requests and cards. */
export function cardState() {
  const { liveCard, asked, expected, unloadable, setAside } = navigation.value;
  return { requests: byAge.value, shown: liveCard && describe(liveCard), asked, expected, unloadable, setAside };
}

/** The card that is on its way to the screen. */
export const loading = computed(() => {
  const state = cardState();
  const id = cardToShow(state);
  return id === state.asked || id !== state.shown?.summary.id ? id : undefined;
});

/** Shows a request that the person has chosen. */
export function show(id: string): void {
  const current = liveCard.peek();
  const isOnShow = current?.id === id && !showsHistory.peek();
  if (isOnShow) current.touched.value = true;
  const unloadable = navigation.peek().unloadable.filter((each) => each !== id);
  navigate({ asked: isOnShow ? undefined : id, chosen: true, unloadable });
}

/** Takes the card on show away, and goes back to request `id` if that is still open. */
export function leaveCardFor(id: string | undefined): void {
  showInAddress(undefined);
  navigate({ liveCard: undefined, expected: id });
}

/** Shows the list of agents, until the person picks a card or a new request comes. */
export function showAgents(): void {
  batch(() => {
    showsHistory.value = false;
    leaveCardFor(undefined);
    navigate({ asked: undefined, setAside: openRequests.value.map(({ id }) => id) });
  });
}

async function correct(settled: LiveCard): Promise<void> {
  const { correctionOf } = await import("./history/correction.ts");
  if (liveCard.peek() === settled) navigate({ liveCard: correctionOf(settled, cardHost, () => show(settled.id)) });
}

export function stepThroughInbox(step: number): void {
  const open = openRequests.value;
  const index = open.findIndex(({ id }) => id === (loading.value ?? liveCard.value?.id));
  const next = open.at(index < 0 ? 0 : (index + step) % open.length);
  if (next) show(next.id);
}

function giveUpOn(id: string): void {
  const { asked, unloadable } = navigation.peek();
  navigate({ asked: asked === id ? undefined : asked, unloadable: [...unloadable, id] });
}

/** While a card loads, another may be called for, or the person may begin on the one that was about to give way. */
function isStillWanted(id: string): boolean {
  if (loading.value !== undefined) return loading.value === id;
  const { shown } = cardState();
  return shown !== undefined && shown.summary.id !== id && !shown.touched && !shown.busy;
}

async function load(id: string): Promise<void> {
  const card = await call("card", { id, withContent: true });
  if (!card?.content) return giveUpOn(id);
  await loadCard(card, card.content);
  if (!isStillWanted(id)) return;
  const keeper = keeperFor(id);
  if (card.draft) keeper.load(card.draft);
  const next = new LiveCard(card, card.content, keeper, cardHost);
  next.startCorrection = () => correct(next).catch(reportFault);
  const { liveCard: before, asked, chosen, expected } = navigation.peek();
  showInAddress(id);
  batch(() => {
    if (chosen && asked === id) {
      next.touched.value = true;
      showsHistory.value = false;
    }
    // A stopped turn shows only because the person asked for it, if only by a link.
    if (card.summary.turn) next.touch();
    if (!summaries.peek().has(id)) updateSummary(card.summary);
    clearFault();
    if (before?.summary.peek().replacedBy === id) next.continueFrom(before);
    else stopTyping();
    navigate({
      liveCard: next,
      asked: undefined,
      setAside: undefined,
      expected: expected === id ? undefined : expected,
    });
  });
}

async function refresh(current: LiveCard): Promise<void> {
  const card = await call("card", { id: current.id, withContent: false });
  const isOpenTurn = current.isOpen.peek() && current.summary.peek().turn !== undefined;
  batch(() => {
    if (card) current.update(card);
    if (card) updateSummary(card.summary);
    // A stopped turn that has been overtaken is worth showing only for what was typed on it.
    const isSpent = card?.outcome?.why === "dismissed" || !current.touched.peek();
    const isGone = !card || (isOpenTurn && card.outcome?.status === "withdrawn" && isSpent);
    if (isGone && liveCard.peek() === current) leaveCardFor(undefined);
  });
}

function refreshCardOnShow(): void {
  const current = liveCard.peek();
  if (current && !current.cancelCorrection) refresh(current).catch(reportFault);
}

/** The revision that the hub has announced for the card on show, while the page still holds another. */
const awaitedRevision = computed(() => {
  const summary = liveCard.value?.summary.value;
  const isCurrent = summary?.revision === liveCard.value?.card.value.summary.revision;
  return isCurrent ? undefined : `${summary?.id} ${summary?.revision}`;
});

export function startNavigation(): void {
  onEvent((event) => {
    // After either of these the card on show may have changed unseen, or be gone.
    const isFresh = event.event === "snapshot" || event.event === "cleared";
    const mayLoadNow = event.event === "request" && navigation.peek().unloadable.includes(event.summary.id);
    if (isFresh || mayLoadNow) navigate({ unloadable: [] });
    if (isFresh) refreshCardOnShow();
  });
  effect(() => {
    const id = loading.value;
    if (id === undefined) return;
    untracked(() => load(id)).catch((error) => {
      giveUpOn(id);
      reportFault(error);
    });
  });
  effect(() => {
    if (awaitedRevision.value) refreshCardOnShow();
  });
}
