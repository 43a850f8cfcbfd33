import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { assertHeard, type Scenario } from "./scenario.ts";

/** Some clients have an ask_user of their own, so popask's is known by its server's name. */
const ASK_USER = /popask.*ask_user(_popup)?$/;
export const AWAIT_DECISION = /popask.*await_decision$/;

const question = (title: string) => ({ title, options: [{ label: "SQLite" }, { label: "Postgres" }] });

export const requestIdIn = (heard: string) => /\br[0-9a-f]{16}\b/.exec(heard)?.[0];

export const choice: Scenario = {
  name: "a choice",
  async play(session, { holdSeconds }) {
    const { model } = session;
    await model.call(ASK_USER, question("Which database?"));
    const ui = await session.card("Which database?");
    assert(session.hasPassedDesktop(), "The browser was started without the desktop's variables.");
    const answerAt = Date.now() + holdSeconds * 1000;
    while (Date.now() < answerAt) {
      await delay(100);
      if (!model.isAsked) continue;
      // The only thing that the model may hear meanwhile is that it must go on waiting.
      const heard = await assertHeard(session, /still_waiting/);
      await model.call(AWAIT_DECISION, { id: requestIdIn(heard) });
    }
    await ui.choose("Postgres");
    await ui.comment("With pgvector");
    await ui.submit();
    await assertHeard(session, /Postgres.*With pgvector/s);
  },
};

export const explain: Scenario = {
  name: "an Explain",
  async play(session) {
    await session.model.call(ASK_USER, question("Which store?"));
    const ui = await session.card("Which store?");
    await ui.explain("SQLite", "Is it safe on NFS?");
    const heard = await assertHeard(session, /Is it safe on NFS/);
    await session.model.call(AWAIT_DECISION, { id: requestIdIn(heard), explanation: "Its locks fail there." });
    await ui.card.getByText("Its locks fail there.").waitFor();
    await ui.choose("Postgres");
    await ui.submit();
    await assertHeard(session, /selection\W+Postgres/);
  },
};

export const picture: Scenario = {
  name: "a pasted picture",
  async play(session) {
    await session.model.call(ASK_USER, question("Which one is this?"));
    const ui = await session.card("Which one is this?");
    const bytes = [...(await ui.page.screenshot({ clip: { x: 0, y: 0, width: 200, height: 100 } }))];
    await ui.textbox("Comments").evaluate((box, png) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(png)], "screen.png", { type: "image/png" }));
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, bytes);
    await ui.button("Remove screen.png").waitFor();
    await ui.choose("SQLite");
    await ui.submit();
    await assertHeard(session, /SQLite/, /screen\.png/, /iVBORw0KGgo/);
  },
};
