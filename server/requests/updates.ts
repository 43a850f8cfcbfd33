// The late answers, Explains and messages that the result of some other call carries.

import { kindOf, shortTitleOf } from "../protocol/kinds/index.ts";
import { type Message, outstandingExplanation, type RequestRecord } from "../protocol/records.ts";
import { joinNotes, paths, resultOf, type Update } from "../protocol/results.ts";

const REPEAT_NOTE = "A call was cancelled just as this was sent. If you have seen it already, do not act on it again.";
const CORRECTION_NOTE = "The person has corrected an earlier answer. Follow what they mean now.";
const READ_BY_ID_NOTE =
  "The person has decided on this request. Unless it has been acted on already, read it with await_decision.";

export function answerUpdate(record: RequestRecord, { isOwner }: { isOwner: boolean }): Update {
  const { id, spec } = record.request;
  const mayRepeat = isOwner && record.progress.mayRepeat === true;
  // An approval that is told twice might be carried out twice, so the agent has to go and fetch it.
  const result = kindOf(spec).authorises && (mayRepeat || !isOwner) ? { id, note: READ_BY_ID_NOTE } : resultOf(record);
  const note = joinNotes(mayRepeat && REPEAT_NOTE, result.note);
  return { kind: "answer", title: shortTitleOf(spec), ...result, possibly_repeated: mayRepeat || undefined, note };
}

export function explainUpdate(record: RequestRecord): Update {
  return {
    kind: "answer",
    title: shortTitleOf(record.request.spec),
    ...resultOf(record, "explanation_requested", outstandingExplanation(record.progress.thread)),
    next: "Nothing is decided yet: call await_decision with this id and an `explanation`.",
  };
}

export function messageUpdate({ text, sentAt, attachments, mayRepeat, corrects }: Message): Update {
  const note = corrects ? CORRECTION_NOTE : "A new instruction from the person, not an answer to any question.";
  return {
    kind: "message",
    text,
    sent_at: Math.floor(sentAt / 1000),
    corrects,
    attachments: paths(attachments),
    possibly_repeated: mayRepeat || undefined,
    note: mayRepeat ? `${note} ${REPEAT_NOTE}` : note,
  };
}
