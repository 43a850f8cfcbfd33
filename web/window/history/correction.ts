import { EMPTY_DRAFT } from "../../../server/protocol/draft-fields.ts";
import type { FormAnswer } from "../../../server/protocol/form/question.ts";
import type { Spec } from "../../../server/protocol/kinds/index.ts";
import type { Summary } from "../../../server/protocol/page-calls.ts";
import type { Picks } from "../../../server/protocol/picks.ts";
import type { Draft, Outcome } from "../../../server/protocol/records.ts";
import { DraftKeeper, type Sent } from "../../card/drafts.ts";
import { entryOf, pickDraftOf } from "../../card/form/entries.ts";
import type { CardHost } from "../../card/host.ts";
import { LiveCard } from "../../card/live-card.ts";
import { call } from "../../transport/socket.ts";
import { readStored, writeStored } from "../../transport/storage.ts";

/** The draft that would send this outcome again, without its files. */
function draftOf({ kind }: Spec, { answer, comments = "" }: Outcome): Draft {
  if (!answer) return { ...EMPTY_DRAFT, comments };
  const value = kind === "form" ? (answer as FormAnswer).values.map(entryOf) : pickDraftOf(answer as Picks);
  return { ...EMPTY_DRAFT, comments, value };
}

/** The hub's draft of this request is the first answer's, so this browser keeps the correction's. */
function keeperIn(key: string, filledIn: Draft): DraftKeeper {
  const keeper: DraftKeeper = new DraftKeeper(key, {
    readLocalEdits: () => undefined,
    writeLocalEdits: () => writeStored("localStorage", key, keeper.draft.peek()),
    saveEdits: async () => keeper.draft.peek(),
  });
  keeper.receive(readStored("localStorage", key) ?? filledIn);
  return keeper;
}

/** A settled card, open again with its answer filled in. The settled card returns after sending or cancelling. */
export function correctionOf(settled: LiveCard, host: CardHost, showSettled: () => void): LiveCard {
  const { id, content } = settled;
  const card = settled.card.peek();
  const current = card.corrections?.[0]?.outcome ?? (card.outcome as Outcome);
  const key = `correction:${id}`;
  // With an id of its own, no news of the settled request closes it.
  const summary: Summary = {
    ...card.summary,
    id: key,
    status: "pending",
    state: "awaited",
    canExplain: false,
    prompt: undefined,
  };

  function leave(sent: Sent, filesLeft: number): void {
    // Whatever was typed and not sent is there again at the next correction.
    if (liveCard.unsent(sent).length + filesLeft === 0) writeStored("localStorage", key, undefined);
    showSettled();
  }

  const liveCard: LiveCard = new LiveCard(
    { ...card, summary, outcome: undefined },
    content,
    keeperIn(key, draftOf(content.spec, current)),
    {
      ...host,
      upload: (file) => host.upload(file, id),
      keepFile: undefined,
      async answer(params) {
        await call("correct", { ...params, id });
        writeStored("localStorage", key, { ...liveCard.draft, files: [] });
        leave({ answer: Object(params.answer).skip ? undefined : params.answer, comments: params.comments }, 0);
        return true;
      },
    },
  );
  liveCard.cancelCorrection = () => leave(current, liveCard.draft.files.length);
  liveCard.touched.value = true;
  return liveCard;
}
