/** @jsxImportSource preact */
import { signal } from "@preact/signals";
import { render } from "preact";
import { catchFiles } from "../../../web/card/attachments.tsx";
import { Card } from "../../../web/card/card.tsx";
import { DraftKeeper } from "../../../web/card/drafts.ts";
import { type CardHost, HostContext } from "../../../web/card/host.ts";
import { LiveCard } from "../../../web/card/live-card.ts";
import { loadCard } from "../../../web/card/views.ts";
import "../../../web/card/theme.css";
import "../../../web/card/controls.css";
import "../../../web/card/card.css";
import "../../../web/card/picker/picker.css";
import "../../../web/card/markdown.css";

/** Calls a method of `FakeRequests` in the test's process. */
const call = (method, ...args) => window.fakeRequests(method, ...args);

let liveCard: LiveCard | undefined;

const host: CardHost = {
  connected: signal(true),
  summaryOf: () => undefined,
  labelsOf: ({ name, project }) => ({ name, project }),
  answer: (params) => call("answer", params).finally(() => setTimeout(redraw)),
  explain: (params) => call("explain", params).finally(() => setTimeout(redraw)),
  dismiss: async () => {},
  saveEdits: (id, edits) => call("saveEdits", id, edits),
  readLocalEdits: (id) => JSON.parse(sessionStorage.getItem(id) ?? "null") ?? undefined,
  writeLocalEdits: (id, edits) => sessionStorage.setItem(id, JSON.stringify(edits ?? null)),
  upload: (file) => call("upload", file.name),
  reportFault: (error) => reportError(error),
};

/** Draws the newest request, as the window would. */
async function redraw() {
  const previous = liveCard;
  previous?.update(await call("card", previous.id));
  const card = await call("card");
  if (previous?.id === card.summary.id) return;
  await loadCard(card, card.content);
  const keeper = new DraftKeeper(card.summary.id, host);
  if (card.draft) keeper.receive(card.draft);
  liveCard = new LiveCard(card, card.content, keeper, host);
  if (previous?.summary.value.replacedBy) liveCard.continueFrom(previous);
  render(
    <HostContext.Provider value={host}>
      <div class="app" style="display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); height: 100dvh">
        <Card key={liveCard.id} liveCard={liveCard} />
      </div>
    </HostContext.Provider>,
    document.body,
  );
}

window.redraw = redraw;
catchFiles(() => liveCard?.uploads);
redraw();
