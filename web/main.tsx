import { effect } from "@preact/signals";
import { render } from "preact";
import { catchFiles } from "./card/attachments.tsx";
import { connect, connection } from "./transport/socket.ts";
import { App } from "./window/app.tsx";
import { startClosing } from "./window/closing.ts";
import { messageUploads } from "./window/messages/messages.ts";
import { loading, session, startNavigation } from "./window/navigation.ts";
import { startPresence } from "./window/presence.ts";
import "./card/theme.css";
import "./card/controls.css";
import "./window/window.css";
import "./card/card.css";
import "./card/picker/picker.css";
import "./card/markdown.css";

const FIRST_CARD_WITHIN = 300;

connect();
startNavigation();
startPresence();
startClosing();
catchFiles((target) => {
  const forCard = session.value && !session.value.locked.value && !target.closest(".composer");
  return forCard ? session.value?.uploads : messageUploads;
});

// The first card is usually moments away, and drawing "Connecting" before it would only flash and delay it.
const draw = () => render(<App />, document.body);
const timer = setTimeout(draw, FIRST_CARD_WITHIN);
const stopWatching = effect(() => {
  if (!session.value && (connection.value === "connecting" || loading.value)) return;
  clearTimeout(timer);
  queueMicrotask(() => {
    stopWatching();
    draw();
  });
});
