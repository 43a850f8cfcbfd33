// The library's public types. They reach no other package, so that users need no other package's types.

import type { ChoiceFields, CommonFields } from "../protocol/result-fields.ts";

export interface Option {
  label: string;
  /** Markdown under the label. */
  description?: string;
  /** Shows a badge. It never preselects. */
  recommended?: boolean;
  /** Long Markdown, shown for the option in focus. */
  preview?: string;
}

export interface AskUserArguments {
  options: readonly (Option | string)[];
  title?: string;
  /** Markdown under the title. */
  description?: string;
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
}

type CommonResult = Required<Pick<CommonFields, "id">> & Pick<CommonFields, "comments" | "attachments">;

export interface Unanswered extends CommonResult {
  /** `withdrawn` means that the person closed the window. */
  status: "skipped" | "withdrawn" | "expired";
  action: "skip" | "withdrawn" | "expired";
}

interface Submitted extends CommonResult {
  status: "answered";
  action: "submit";
  /** The person typed an answer of their own. */
  other?: true;
}

type OnePick = Required<Pick<ChoiceFields, "selection">> & Pick<ChoiceFields, "index">;
type SeveralPicks = Required<Pick<ChoiceFields, "selections" | "indices">>;
type Absent<Fields> = { [Name in keyof Fields]?: undefined };

export type AskUserResult = (Submitted & OnePick) | (Unanswered & Absent<OnePick>);

export type AskUserMultipleResult = (Submitted & SeveralPicks) | (Unanswered & Absent<SeveralPicks>);
