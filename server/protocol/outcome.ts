// The parts of a record that a kind reads. They name no kind, so that the kinds and records.ts can both import them.

import type { HostChoices } from "./host-prompt.ts";
import type { Withdrawal } from "./reasons.ts";
import type { CommonFields } from "./result-fields.ts";

export type Status = NonNullable<CommonFields["status"]>;
export type Settled = Exclude<Status, "pending">;
export type Reason = NonNullable<CommonFields["reason"]>;

export interface ImageFile {
  path: string;
  type: string;
  size: number;
  width: number;
  height: number;
}

export interface Attachment {
  id: string;
  name: string;
  path: string;
  size: number;
  /** For a picture: the original, then ever smaller copies. */
  images: ImageFile[];
}

/** Written once: the first outcome wins. */
export interface Outcome<A = unknown> {
  status: Settled;
  at: number;
  answer?: A;
  comments?: string;
  attachments?: Attachment[];
  hostChoices?: HostChoices;
  /** Made by the page, so that a resent answer is known as the same one. */
  submission?: string;
  /** Why popask withdrew the request, or else in its asker's own words why the asker did. */
  why?: Withdrawal;
  detail?: string;
  replacedBy?: string;
  /** A question from the person that the agent had not heard when they decided. */
  unheard?: { label?: string; comment: string };
}

/** The option that an Explain is about. */
export interface ExplainTarget {
  index: number;
  question?: string;
}

export interface Explanation {
  id: string;
  /** Absent when the agent explained something unasked. */
  about?: ExplainTarget & { label: string };
  comment?: string;
  told?: boolean;
  closed?: boolean;
  text?: string;
  /** The pictures that `text` names. */
  images?: Record<string, Attachment>;
}

export function decidedByPerson(status: Status): boolean {
  return status !== "pending" && status !== "expired" && status !== "withdrawn";
}
