import { saidIn } from "./corrections.ts";
import { ANSWERED_IN_WORDS } from "./kinds/choice.ts";
import { type KindFields, kindOf } from "./kinds/index.ts";
import {
  type Attachment,
  type Explanation,
  type Outcome,
  type Reason,
  type RequestRecord,
  type Status,
  statusOf,
} from "./records.ts";
import type { CommonFields, InboxFields } from "./result-fields.ts";

type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** A result of any call: the fields that every kind shares, and perhaps those of some kind or of `inbox_status`. */
export type Result = Omit<CommonFields, "updates"> &
  Partial<Intersection<KindFields> & InboxFields> & { updates?: Update[] };

interface MessageUpdate {
  kind: "message";
  text: string;
  sent_at: number;
  /** The request whose answer this message corrects. */
  corrects?: string;
  attachments?: string[];
  possibly_repeated?: true;
  note: string;
}

export type Update = (Result & { kind: "answer"; title: string; possibly_repeated?: true }) | MessageUpdate;

const NOTES: Partial<Record<Status, string>> = {
  skipped: "The person chose not to answer. Do not ask the same again.",
  rejected: "Do not carry out the action.",
  expired: "Nobody answered in time, so nothing was decided or approved.",
  withdrawn: "The request was withdrawn, so nothing was decided or approved.",
};

export function joinNotes(...notes: (string | false | undefined)[]): string | undefined {
  return notes.filter(Boolean).join(" ") || undefined;
}

export function paths(attachments: Attachment[] = []): string[] | undefined {
  return attachments.length > 0 ? attachments.map(({ path }) => path) : undefined;
}

function unheardNote(asked: Outcome["unheard"]): string | undefined {
  if (asked?.label === undefined) return asked?.comment;
  return `Before deciding, the person asked about "${asked.label}": ${asked.comment}`;
}

/** The outcome stands, so whoever reads it must learn that it is no longer meant. */
function correctionNote(record: RequestRecord): string | undefined {
  const correction = record.progress.corrections?.at(-1);
  return (
    correction && `The person has since corrected this answer. Follow what they mean now: ${saidIn(record, correction)}`
  );
}

export function resultOf(record: RequestRecord, reason?: Reason, explaining?: Explanation): Result {
  const { request, outcome } = record;
  const { note, ...fields } = kindOf(request.spec).fields(request, outcome, explaining);
  const status = statusOf(record);
  return {
    id: request.id,
    status,
    reason,
    ...fields,
    comments: outcome?.comments,
    attachments: paths(outcome?.attachments),
    note:
      correctionNote(record) ??
      joinNotes(note !== ANSWERED_IN_WORDS && NOTES[status], note, unheardNote(outcome?.unheard)),
  };
}

/** A reply that delivers nothing, so that there is nothing to confirm. */
export function plainReply(result: Result = {}) {
  return { result, receipt: [], attachments: [] };
}
