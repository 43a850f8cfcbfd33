import { computed, effect } from "@preact/signals";
import type { Attachment } from "../../server/protocol/records.ts";
import type { CardHost } from "../card/host.ts";
import { forgetStrayText } from "../card/stray-keys.ts";
import { call, connection } from "../transport/socket.ts";
import { readStored, writeStored } from "../transport/storage.ts";
import { keepFile } from "../transport/waiting-files.ts";
import { agents, labelsOf } from "./agents.ts";
import { askedToStay } from "./arrival.ts";
import { reportFault } from "./faults.ts";
import { fitWindow } from "./fit.ts";
import { isThroughProxy } from "./phone/access.ts";
import { summaries } from "./requests.ts";
import { sendAnswer } from "./resend-answers.ts";

/** If the hub dies while the code loads, the page reloads when the hub is back, and attaches the file that it kept. */
async function upload(file: File, owner: string): Promise<Attachment> {
  const code = await new Promise<typeof import("../transport/upload.ts")>((resolve) => {
    const stop = effect(() => {
      if (connection.value === "connected")
        import("../transport/upload.ts").then(resolve, reportFault).then(() => stop());
    });
  });
  return code.upload(file, owner);
}

/** Connects the cards to the hub, and to the window around them. */
export const cardHost: CardHost = {
  connected: computed(() => connection.value === "connected"),
  summaryOf: (id) => summaries.value.get(id),
  labelsOf,
  sessionOf: ({ id }) => agents.value.get(id)?.session,
  wayToTerminal({ id }) {
    if (isThroughProxy || !agents.value.get(id)?.session?.hasTerminal) return undefined;
    return () => call("goToTerminal", { agent: id }).catch(reportFault);
  },
  async answer(params) {
    const accepted = await sendAnswer(params);
    askedToStay.value = false;
    // Whoever answers has seen the stray text, so it no longer keeps the window open.
    if (accepted === true) forgetStrayText();
    return accepted;
  },
  explain: (params) => call("explain", params),
  dismiss: (id) => call("dismiss", { ids: [id] }),
  async discard(id) {
    const { deleted } = await call("clearHistory", { uncollected: true, ids: [id] });
    if (deleted === 0) throw new Error("Not discarded: an agent has just collected that answer.");
  },
  saveEdits: (id, edits) => call("draft", { id, edits }),
  readLocalEdits: (id) => readStored("localStorage", `draft:${id}`),
  writeLocalEdits: (id, edits) => writeStored("localStorage", `draft:${id}`, edits),
  upload,
  keepFile,
  layoutChanged: fitWindow,
  reportFault,
};
