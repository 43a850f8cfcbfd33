import { annotationsText } from "../protocol/annotation-text.ts";
import type { Result } from "../protocol/results.ts";
import { attachmentLines } from "./update-text.ts";

function fenced(diff: string): string {
  const longestRun = (diff.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}diff\n${diff}${fence}`;
}

/** All that the person said with a decision, as Markdown: comments, notes, edit and files. Empty if they said nothing. */
export function reviewText(result: Pick<Result, "comments" | "annotations" | "diff" | "attachments">): string {
  return [
    result.comments,
    annotationsText(result.annotations),
    result.diff && `The person's edit:\n${fenced(result.diff)}`,
    ...attachmentLines(result.attachments),
  ]
    .filter(Boolean)
    .join("\n\n");
}
