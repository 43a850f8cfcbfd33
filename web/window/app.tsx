import { computed, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { isTextField } from "../card/arming.ts";
import { Button, IconButton } from "../card/buttons.tsx";
import { Card } from "../card/card.tsx";
import { toggle, useKeys } from "../card/hooks.ts";
import { Icon, type IconName } from "../card/icon.tsx";
import type { LiveCard } from "../card/live-card.ts";
import { onDemand } from "../card/on-demand.tsx";
import { characterOf, strayText } from "../card/stray-keys.ts";
import { connection, hubMoved, hubStaysAway } from "../transport/socket.ts";
import { liveSessions } from "./agents.ts";
import { askedToStay, canClose } from "./arrival.ts";
import { closeUntilLater } from "./closing.ts";
import { clearFault, pageFault, reportFault } from "./faults.ts";
import { fitWindow } from "./fit.ts";
import { openHistory, showsEntry } from "./history/state.ts";
import { Composer } from "./messages/composer.tsx";
import { resumeMessage, showsComposer } from "./messages/messages.ts";
import { liveCard, loading, showAgents, showsHistory, stepThroughInbox } from "./navigation.ts";
import { isShutOut, isThroughProxy, mayRestorePairing } from "./phone/access.ts";
import { canPair, showsPairing } from "./phone/state.ts";
import { notifies, pinned, toggleNotifications } from "./presence.ts";
import { openRequests, savedAnswers, unseenFailures } from "./requests.ts";

const showsHelp = signal(false);

/** Whether the inbox has anything to show beside the card. */
const hasOtherRequests = computed(() => {
  const onShow = showsHistory.value ? undefined : (liveCard.value?.id ?? loading.value);
  const listed = [...openRequests.value, ...savedAnswers.value, ...unseenFailures.value];
  return listed.some(({ id }) => id !== onShow);
});

const hasAgents = computed(() => liveSessions.value.length > 0);

const Inbox = onDemand(async () => (await import("./inbox.tsx")).Inbox);
const AgentList = onDemand(async () => (await import("./agent-list.tsx")).AgentList);
const StrayText = onDemand(async () => (await import("./stray-text.tsx")).StrayText);
const Help = onDemand(async () => (await import("../card/help.tsx")).Help);
const History = onDemand(async () => (await import("./history/history.tsx")).History, Connecting);
const EntryBar = onDemand(async () => (await import("./history/history.tsx")).EntryBar);
const PairDialog = onDemand(async () => (await import("./phone/pair-dialog.tsx")).PairDialog);

const MOVED = "popask has moved to another address. Run popask open, or popask url for a new link.";
const LOCKED = "This link has been used or has run out. Run popask open, or popask url for a new link.";
const UNPAIRED = "This device is not paired. Run popask pair on your computer, and scan the code.";

function whyLocked(): string {
  if (isThroughProxy) return UNPAIRED;
  return hubMoved.value ? MOVED : LOCKED;
}

function Notice({ icon = "inbox", title, text }: { icon?: IconName; title: string; text?: string }) {
  return (
    <main class="idle stack">
      <Icon name={icon} />
      <h1>{title}</h1>
      {text && <p>{text}</p>}
    </main>
  );
}

function Connecting() {
  return <Notice title="Connecting…" />;
}

function Idle() {
  useLayoutEffect(resumeMessage, []);
  useLayoutEffect(() => {
    // After `popask open` there may be no card to wait for.
    if (askedToStay.value) fitWindow();
  }, []);

  if (connection.value === "locked") return <Notice icon="lock" title="This page is locked" text={whyLocked()} />;
  if (connection.value !== "connected" || loading.value !== undefined) return <Connecting />;
  if (!hasAgents.value) return <Notice title="Nothing to answer" text="Questions from your agents appear here." />;
  return (
    <main class="idle stack">
      <h1>{openRequests.value.length > 0 ? "Agents" : "Nothing to answer"}</h1>
      <AgentList />
    </main>
  );
}

function whileReconnecting(): string {
  const advice = isThroughProxy
    ? "Check your connection, or run popask open on your computer."
    : "popask seems to have stopped: run popask open, or wait for an agent to ask.";
  return `Connection lost. Reconnecting… What you type or attach is kept. ${hubStaysAway.value ? advice : ""}`;
}

function banner(): string | undefined {
  if (connection.value === "reconnecting") return whileReconnecting();
  return connection.value === "locked" && liveCard.value ? whyLocked() : pageFault.value;
}

function LaterButton() {
  return (
    <Button
      label="Later"
      class="link later"
      title="Close this window, and open no other for 15 minutes"
      disabled={connection.value !== "connected"}
      onClick={() => closeUntilLater().catch(reportFault)}
    />
  );
}

function FittedCard({ liveCard }: { liveCard: LiveCard }) {
  useLayoutEffect(fitWindow, []);
  return <Card liveCard={liveCard} />;
}

function Content() {
  if (showsHistory.value) return <History />;
  return liveCard.value ? <FittedCard key={liveCard.value.id} liveCard={liveCard.value} /> : <Idle />;
}

export function App() {
  useKeys((event) => {
    const character = isTextField(event.target) ? undefined : characterOf(event);
    const key = event.altKey && event.key.startsWith("Arrow") ? `Alt+${event.key}` : character;
    if (key === "?") showsHelp.value = true;
    else if (key === "]" || key === "Alt+ArrowDown") stepThroughInbox(1);
    else if (key === "[" || key === "Alt+ArrowUp") stepThroughInbox(-1);
    else return;
    event.preventDefault();
  });

  if (isShutOut.value) return <div class="app">{mayRestorePairing.value ? <Connecting /> : <Idle />}</div>;
  return (
    <div class={openRequests.value.length > 1 ? "app with-inbox" : "app"}>
      <header class="bar row">
        <span class="brand">popask</span>
        {hasOtherRequests.value && <Inbox />}
        <div class="tools">
          {canClose() && !isThroughProxy && openRequests.value.length > 0 && <LaterButton />}
          {hasAgents.value && <IconButton icon="list" label="Agents" onClick={showAgents} />}
          <IconButton
            icon="history"
            label="History"
            aria-pressed={showsHistory.value}
            onClick={showsHistory.value ? toggle(showsHistory) : () => openHistory()}
          />
          {canPair.value && <IconButton icon="phone" label="Pair a phone" onClick={toggle(showsPairing)} />}
          {!isThroughProxy && (
            <>
              <IconButton
                icon="bell"
                label="Notify me when hidden"
                aria-pressed={notifies.value}
                onClick={toggleNotifications}
              />
              <IconButton icon="pin" label="Pin window open" aria-pressed={pinned.value} onClick={toggle(pinned)} />
            </>
          )}
          <IconButton icon="keyboard" label="Keyboard shortcuts" onClick={toggle(showsHelp)} />
        </div>
        {banner() && (
          <p class="banner row warning" role="alert">
            {banner()}
            {banner() === pageFault.value && <IconButton icon="close" label="Close this notice" onClick={clearFault} />}
          </p>
        )}
      </header>
      {showsEntry() && <EntryBar />}
      <Content />
      {strayText.value !== "" && <StrayText />}
      {showsComposer.value && <Composer />}
      {showsHelp.value && <Help onClose={toggle(showsHelp)} />}
      {showsPairing.value && <PairDialog onClose={toggle(showsPairing)} />}
    </div>
  );
}
