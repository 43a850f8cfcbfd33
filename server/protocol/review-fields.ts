import type { ApprovalFields as Approval, FeedbackFields as Feedback } from "./result-fields.ts";

export interface Annotation {
  comment: string;
  quote: string;
  line: number;
  end_line: number;
  file?: string;
  side?: "old" | "new";
}

export type FeedbackFields = Feedback & { annotations?: Annotation[] };

export type ApprovalFields = Approval & {
  annotations?: Annotation[];
  changes_requested?: boolean;
  preview?: { path?: string; git?: string };
  preview_digest?: string;
  changed_since_shown?: boolean;
};
