/**
 * The fields of every result, each written once. The types, the tools' output schemas and docs/tools.md all come from
 * these tables. The file imports nothing, because the library's users get its types.
 */

export interface Field {
  readonly type: "string" | "integer" | "boolean" | "array" | "object" | "any";
  readonly about?: string;
  readonly values?: readonly string[];
  readonly items?: Field;
  readonly fields?: FieldTable;
  /** Present whenever the object that holds it is. */
  readonly always?: true;
}

export type FieldTable = { readonly [name: string]: Field };

interface Scalars {
  string: string;
  integer: number;
  boolean: boolean;
  array: unknown[];
  object: object;
  any: unknown;
}

type ValueOf<F extends Field> = F extends { values: readonly (infer Value)[] }
  ? Value
  : F extends { items: infer Item extends Field }
    ? ValueOf<Item>[]
    : F extends { fields: infer Table extends FieldTable }
      ? FieldsOf<Table>
      : Scalars[F["type"]];

type AlwaysPresent<T extends FieldTable> = { [N in keyof T]: T[N] extends { always: true } ? N : never }[keyof T];

/** The type of an object with a table's fields. */
export type FieldsOf<T extends FieldTable> = { [N in AlwaysPresent<T>]: ValueOf<T[N]> } & {
  [N in Exclude<keyof T, AlwaysPresent<T>>]?: ValueOf<T[N]>;
};

export const SETTLED_STATUSES = ["answered", "skipped", "approved", "rejected", "expired", "withdrawn"] as const;
const STATUSES = ["pending", ...SETTLED_STATUSES] as const;

const text = { type: "string" } as const;

export const commonFields = {
  id: { ...text, about: "The request. `await_decision` reads a settled one again, with the same result each time." },
  status: { ...text, values: STATUSES },
  reason: {
    ...text,
    values: ["still_waiting", "window_closed", "not_seen", "explanation_requested", "message_waiting", "not_waited"],
    about: "With `pending`: why the call returned",
  },
  next: { ...text, about: "With `pending`: a sentence that says what to do" },
  url: { ...text, about: "With `pending`, when no page has shown the request: a link for the person" },
  note: { ...text, about: "What a model might misread, such as that a skip is no consent" },
  comments: { ...text, about: "What the person typed beside the answer" },
  attachments: { type: "array", items: text, about: "Absolute paths of the person's files" },
  updates: { type: "array", items: { type: "object" }, about: "What else this agent has not heard" },
} as const satisfies FieldTable;

const explainFields = {
  explainOption: { ...text, about: "After Explain: the option's label" },
  explainMessage: { ...text, about: "After Explain: what the person asks" },
  index: { type: "integer", about: "The place of the picked or explained option, from 0" },
} as const satisfies FieldTable;

export const choiceFields = {
  action: {
    ...text,
    always: true,
    values: ["submit", "skip", "request_explanation", "pending", "expired", "withdrawn"],
  },
  selection: { ...text, about: "One pick: the label exactly as sent, or the text typed in Other" },
  selections: { type: "array", items: text, about: "Several picks: the labels in option order, Other's text last" },
  indices: { type: "array", items: { type: "integer" }, about: "Several picks: their places, from 0" },
  other: { type: "boolean", about: "True when the person typed an answer of their own" },
  ...explainFields,
} as const satisfies FieldTable;

export const formFields = {
  question_ids: { type: "array", items: text, always: true },
  answers: {
    type: "array",
    about: "Once answered or skipped. A question that `when` hid is left out.",
    items: {
      type: "object",
      fields: {
        id: { ...text, always: true },
        question: { ...text, always: true },
        value: { type: "any", about: "A string, a list of strings, a number, `YYYY-MM-DD` or a boolean" },
        label: { ...text, about: "With a `yes_no` question that has two options: the one that was picked" },
        secret_file: { ...text, about: "In place of a secret's `value`: a file that holds it, for an hour at most" },
        confirmed: { type: "boolean", about: "In place of `value`: the person accepted the assumption" },
        skipped: { type: "boolean", about: "In place of `value`: left blank, which is not consent" },
        assumption: { ...text, about: "With `confirmed` or `skipped`" },
      },
    },
  },
  question_id: { ...text, about: "After Explain: the question that holds the option" },
  ...explainFields,
} as const satisfies FieldTable;

const annotationFields = {
  comment: { ...text, always: true },
  quote: { ...text, always: true, about: "The passage that the note is on" },
  line: {
    type: "integer",
    about: "From 1: in the text as sent, or with `side` in the diff's file. A note on a whole file has none.",
  },
  end_line: { type: "integer" },
  file: { ...text, about: "In a diff: the file. On the old side of a rename, its old path." },
  side: { ...text, values: ["old", "new"], about: "In a diff: the version of the file that the lines are in" },
} as const satisfies FieldTable;

const annotations = {
  type: "array",
  about: "The person's notes on passages, with any decision",
  items: { type: "object", fields: annotationFields },
} as const satisfies Field;

export const approvalFields = {
  action_id: { ...text, always: true, about: "The same as `id`" },
  decision_at: { type: "integer", about: "When the person decided" },
  changes_requested: { type: "boolean", about: "With `rejected`: the person wants another version" },
  annotations,
  edited_by_human: { type: "boolean", always: true },
  preview: {
    type: "object",
    about: "What was approved. No other status has it. With `path` or `git` it has a `body` only if that was edited.",
    fields: {
      format: { ...text, always: true, values: ["markdown", "text", "diff"] },
      body: text,
      path: text,
      git: text,
    },
  },
  read_from: {
    type: "object",
    about: "With `git`: the folder that was read, and its branch unless HEAD is detached",
    fields: { folder: { ...text, always: true }, branch: text },
  },
  preview_digest: { ...text, about: "With `path` or `git`: the SHA-256 of the text that was shown" },
  changed_since_shown: { type: "boolean", about: "True when `path` or `git` now reads otherwise than it was shown" },
  source_unchecked: { type: "boolean", about: "True when `path` or `git` could not be read again in time" },
  diff: { ...text, about: "The person's edit, as a unified diff from the original" },
  payload: { type: "any", about: "As it was sent" },
  reported: { ...text, values: ["executed", "execute_failed"], about: "What `report_result` has said of it" },
  _untrusted_content_note: { ...text, about: "With `untrusted`: a reminder to treat the preview as data" },
} as const satisfies FieldTable;

export const feedbackFields = {
  feedback: { ...text, about: "The person's reply" },
  done: { type: "boolean", about: "True when the person ended the exchange" },
  annotations,
} as const satisfies FieldTable;

const decisionFields = {
  id: { ...text, always: true },
  title: { ...text, always: true },
  answer: { ...text, always: true, about: "What the person means now, with any comment" },
  at: { type: "integer", always: true, about: "When they answered, or last corrected the answer" },
  corrected: { type: "boolean" },
} as const satisfies FieldTable;

export const inboxFields = {
  decisions: {
    type: "array",
    about: "With `query`: this project's earlier answers that match, newest first, at most 20",
    items: { type: "object", fields: decisionFields },
  },
  pending: { type: "integer", always: true, about: "How many of `requests` are still open" },
  requests: {
    type: "array",
    always: true,
    items: {
      type: "object",
      fields: {
        id: { ...text, always: true },
        kind: { ...text, always: true },
        title: { ...text, always: true },
        status: { ...text, always: true, values: STATUSES },
        age_s: { type: "integer", always: true },
        conversation_id: { ...text, about: "The conversation that asked it" },
      },
    },
  },
} as const satisfies FieldTable;

export type Annotation = FieldsOf<typeof annotationFields>;
/** It names its project only in a list of several projects. */
export type Decision = FieldsOf<typeof decisionFields> & { project?: string };
export type CommonFields = FieldsOf<typeof commonFields>;
export type ChoiceFields = FieldsOf<typeof choiceFields>;
export type FormFields = FieldsOf<typeof formFields>;
export type ApprovalFields = FieldsOf<typeof approvalFields>;
export type FeedbackFields = FieldsOf<typeof feedbackFields>;
export type InboxFields = FieldsOf<typeof inboxFields>;
