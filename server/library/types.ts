// The library's public types. They reach no other package, so that users need no other package's types.

import type { ApprovalFields, ChoiceFields, CommonFields } from "../protocol/result-fields.ts";

export type Scalar = string | number | boolean;

interface OptionDetails {
  /** Markdown under the label. */
  description?: string;
  /** Shows a badge. It never preselects. */
  recommended?: boolean;
  /** Long Markdown, shown for the option in focus. */
  preview?: string;
  /** A mock-up in HTML with its own styles. It runs no script. */
  preview_html?: string;
}

export interface Option extends OptionDetails {
  label: string;
  /** What the script gets when this is picked. The default is the label. */
  value?: Scalar;
}

/** An option, its label alone, or its value alone, which is then shown as the label. */
export type Offered<More = unknown> =
  ((Option | (OptionDetails & { label?: undefined; value: Scalar })) & More) | string;

type OwnValue<Each> = Each extends { value: infer Value extends Scalar }
  ? Value
  : Each extends { label: infer Label }
    ? Label | ("value" extends keyof Each ? Exclude<Each["value"], undefined> : never)
    : Each;

type FreeText<Asked> = "allow_other" extends keyof Asked ? (true extends Asked["allow_other"] ? string : never) : never;

/** What a pick among these options gives. With Other, that can be any text. */
export type OptionValue<Each, Asked> = OwnValue<Each> | FreeText<Asked>;

export interface AskUserArguments {
  options: readonly Offered[];
  title?: string;
  /** Markdown under the title. */
  description?: string;
  /** The value, or for several picks the values, that start picked. */
  initial?: Scalar | readonly Scalar[];
  allow_other?: boolean;
  other_label?: string;
  allow_comments?: boolean;
  project_directory?: string;
}

export interface AskUserMultipleArguments extends AskUserArguments {
  min_selections?: number;
  max_selections?: number;
}

export interface AskOptions {
  /** Aborting withdraws the request, and the promise rejects with the signal's reason. */
  signal?: AbortSignal;
  /** The answer, if the script already has it. It is checked and not asked. */
  given?: Scalar | object | null;
  /** Takes each `initial` as given, and leaves out optional questions. A required question with none is still asked. */
  useInitial?: boolean;
}

export type CommonResult = Required<Pick<CommonFields, "id">> & Pick<CommonFields, "comments" | "attachments">;

/** `withdrawn` means that the person closed the window. */
export type UnansweredStatus = "skipped" | "withdrawn" | "expired";

export interface Unanswered extends CommonResult {
  status: UnansweredStatus;
  action: "skip" | "withdrawn" | "expired";
}

interface Submitted extends CommonResult {
  status: "answered";
  action: "submit";
  /** The person typed an answer of their own. */
  other?: true;
}

type OnePick<Value> = Required<Pick<ChoiceFields, "selection">> & Pick<ChoiceFields, "index"> & { value: Value };
type SeveralPicks<Value> = Required<Pick<ChoiceFields, "selections" | "indices">> & { values: Value[] };

export type Absent<Fields> = { [Name in keyof Fields]?: undefined };

export type AskUserResult<Value = Scalar> = (Submitted & OnePick<Value>) | (Unanswered & Absent<OnePick<Value>>);

export type AskUserMultipleResult<Value = Scalar> =
  (Submitted & SeveralPicks<Value>) | (Unanswered & Absent<SeveralPicks<Value>>);

type Format = NonNullable<ApprovalFields["preview"]>["format"];

export interface RequestApprovalArguments {
  title: string;
  /** Markdown above the preview: why, and what to look at. It is no part of what is approved. */
  description?: string;
  /** Exact text, a file, or git changes: `working`, `staged` or a range. */
  preview: string | ({ format?: Format } & ({ body: string } | { path: string } | { git: string }));
  /** A short tag, such as `deploy`. */
  kind?: string;
  /** Lets the person edit the text. */
  editable?: boolean;
  /** Any JSON, which comes back in the result. */
  payload?: unknown;
  target_url?: string;
  untrusted?: boolean;
  /** The id of the version that this one revises. */
  follows?: string;
  /** Seconds. Default 72 hours. */
  expires_in?: number;
  project_directory?: string;
}

type Approved = Required<Pick<ApprovalFields, "preview">>;

export type RequestApprovalResult = CommonResult &
  Omit<ApprovalFields, "preview" | "reported"> &
  (({ status: "approved" } & Approved) | ({ status: "rejected" | "withdrawn" | "expired" } & Absent<Approved>));
