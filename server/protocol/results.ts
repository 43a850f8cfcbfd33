import type { HubReply } from "./asker-calls.ts";
import { type KindFields, kindOf } from "./kinds/index.ts";
import {
  type Attachment,
  type Explanation,
  type Message,
  type Reason,
  type RequestRecord,
  type Status,
  statusOf,
} from "./records.ts";
import type { CommonFields, InboxFields } from "./result-fields.ts";

type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** A result of any call: the fields that every kind shares, and perhaps those of some kind or of the inbox. */
export type Result = Omit<CommonFields, "updates"> &
  Partial<Intersection<KindFields> & InboxFields> & { updates?: Update[] };

export interface MessageUpdate {
  kind: "message";
  text: string;
  sent_at: number;
  attachments?: string[];
  note: string;
}

export type Update = (Result & { kind: "answer"; title: string }) | MessageUpdate;

const NOTES: Partial<Record<Status, string>> = {
  skipped: "The person chose not to answer. Do not ask the same again.",
  rejected: "Do not carry out the action.",
  expired: "Nobody answered in time, so nothing was decided or approved.",
  withdrawn: "The request was withdrawn, so nothing was decided or approved.",
};

function paths(attachments: Attachment[] = []): string[] | undefined {
  return attachments.length > 0 ? attachments.map(({ path }) => path) : undefined;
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
    note: [NOTES[status], note, outcome?.unheard].filter(Boolean).join(" ") || undefined,
  };
}

export function messageUpdate({ text, sentAt, attachments }: Message): MessageUpdate {
  return {
    kind: "message",
    text,
    sent_at: Math.floor(sentAt / 1000),
    attachments: paths(attachments),
    note: "A new instruction from the person, not an answer to any question.",
  };
}

/** A reply that delivers nothing, so that there is nothing to confirm. */
export function plainReply(result: Result = {}): HubReply {
  return { result, receipt: [], attachments: [] };
}
