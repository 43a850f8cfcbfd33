import { useSignal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Card } from "../card/card.tsx";
import { Help } from "../card/help.tsx";
import { shortcutOf, useKeys } from "../card/hooks.ts";
import { HostContext } from "../card/host.ts";
import { Icon, IconButton } from "../card/icon.tsx";
import type { Session } from "../card/session.ts";
import { connection } from "../transport/socket.ts";
import { cardHost } from "./card-host.ts";
import { pageFault, reportFault } from "./faults.ts";
import { fitWindow } from "./fit.ts";
import { Inbox } from "./inbox.tsx";
import { Composer } from "./messages/composer.tsx";
import { loading, session, showsHistory, stepThroughInbox } from "./navigation.ts";
import { notifies, pinned, toggleNotifications } from "./presence.ts";
import { openRequests } from "./requests.ts";

let History: FunctionComponent | undefined;

async function toggleHistory(): Promise<void> {
  History ??= (await import("./history/history.tsx")).History;
  showsHistory.value = !showsHistory.value;
}

const LOCKED = "This link has been used or has run out. Run popask open, or popask url for a new link.";

function Idle() {
  const locked = connection.value === "locked";
  const waiting = connection.value !== "connected" || loading.value !== undefined;
  return (
    <main class="idle">
      <Icon name={locked ? "lock" : "inbox"} />
      <h1>{locked ? "This page is locked" : waiting ? "Connecting…" : "Nothing to answer"}</h1>
      {locked && <p>{LOCKED}</p>}
      {!waiting && <p>Questions from your agents appear here.</p>}
    </main>
  );
}

function banner(): string | undefined {
  if (connection.value === "reconnecting") return "Connection lost. Reconnecting… What you have typed is kept.";
  return connection.value === "locked" && session.value ? LOCKED : pageFault.value;
}

function FittedCard({ session }: { session: Session }) {
  useLayoutEffect(fitWindow, []);
  return <Card session={session} />;
}

function Content() {
  if (showsHistory.value && History) return <History />;
  return session.value ? <FittedCard key={session.value.id} session={session.value} /> : <Idle />;
}

export function App() {
  const showsHelp = useSignal(false);
  const toggle = (state: typeof pinned) => () => {
    state.value = !state.value;
  };

  useKeys((event) => {
    const key = event.altKey && event.key.startsWith("Arrow") ? `Alt+${event.key}` : shortcutOf(event);
    if (key === "?") showsHelp.value = true;
    else if (key === "]" || key === "Alt+ArrowDown") stepThroughInbox(1);
    else if (key === "[" || key === "Alt+ArrowUp") stepThroughInbox(-1);
    else return;
    event.preventDefault();
  });

  return (
    <div class={openRequests.value.length > 1 ? "app with-inbox" : "app"}>
      <header class="bar">
        <span class="brand">popask</span>
        <Inbox />
        <div class="tools">
          <IconButton
            icon="history"
            label="History"
            pressed={showsHistory.value}
            onClick={() => toggleHistory().catch(reportFault)}
          />
          <IconButton
            icon="bell"
            label="Notify me when hidden"
            pressed={notifies.value}
            onClick={toggleNotifications}
          />
          <IconButton icon="pin" label="Pin window open" pressed={pinned.value} onClick={toggle(pinned)} />
          <IconButton icon="keyboard" label="Keyboard shortcuts" onClick={toggle(showsHelp)} />
        </div>
        {banner() && (
          <p class="banner" role="alert">
            {banner()}
          </p>
        )}
      </header>
      <HostContext.Provider value={cardHost}>
        <Content />
      </HostContext.Provider>
      <Composer />
      {showsHelp.value && <Help onClose={toggle(showsHelp)} />}
    </div>
  );
}
