/** The library's public types. They import nothing, so that users need no other package's types. */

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

interface CommonResult {
  id: string;
  comments?: string;
  /** Absolute paths of what the person attached. */
  attachments?: string[];
}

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

export type AskUserResult =
  (Submitted & { selection: string; index?: number }) | (Unanswered & { selection?: undefined; index?: undefined });

export type AskUserMultipleResult =
  | (Submitted & { selections: string[]; indices: number[] })
  | (Unanswered & { selections?: undefined; indices?: undefined });
