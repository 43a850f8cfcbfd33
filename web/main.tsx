import { effect } from "@preact/signals";
import { render } from "preact";
import { HostContext } from "./card/host.ts";
import { expectStrayKeys } from "./card/stray-keys.ts";
import { connect, connection } from "./transport/socket.ts";
import { App } from "./window/app.tsx";
import { appearedUnasked } from "./window/arrival.ts";
import { cardHost } from "./window/card-host.ts";
import { startClosing } from "./window/closing.ts";
import { startLaterJobs } from "./window/later-jobs.ts";
import { resumeMessage } from "./window/messages/messages.ts";
import { liveCard, loading, startNavigation } from "./window/navigation.ts";
import { startCatchingFiles } from "./window/paste.ts";
import { startPhoneSupport } from "./window/phone/state.ts";
import { startPresence } from "./window/presence.ts";
import "./card/theme.css";
import "./card/controls.css";
import "./window/window.css";
import "./window/messages/composer.css";
import "./card/card.css";
import "./card/picker/picker.css";
import "./card/markdown.css";

const FIRST_CARD_WITHIN = 300;

connect();
startNavigation();
startPresence();
startPhoneSupport();
startClosing();
startCatchingFiles();
startLaterJobs();

if (appearedUnasked) {
  const stopExpecting = liveCard.subscribe((first) => {
    if (!first) return;
    stopExpecting();
    expectStrayKeys();
    // A window manager may hand over the keyboard after the card is drawn.
    if (!document.hasFocus()) window.addEventListener("focus", expectStrayKeys, { once: true });
  });
}

// The first card is usually moments away, and drawing "Connecting" before it would only flash and delay it.
const draw = () =>
  render(
    <HostContext.Provider value={{ ...cardHost, resumeTyping: resumeMessage }}>
      <App />
    </HostContext.Provider>,
    document.body,
  );
const timer = setTimeout(draw, FIRST_CARD_WITHIN);
const stopWatching = effect(() => {
  if (!liveCard.value && (connection.value === "connecting" || loading.value)) return;
  clearTimeout(timer);
  queueMicrotask(() => {
    stopWatching();
    draw();
  });
});
