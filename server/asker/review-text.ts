import { diffArrays } from "diff";
import { annotationsText } from "../protocol/annotation-text.ts";
import type { Result } from "../protocol/results.ts";
import { LONGEST_EDIT } from "../protocol/review/line-ends.ts";
import { linesOf } from "../protocol/review/note-draft.ts";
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

/** The same, to go with the edited text in place of `original`: there is no diff, and each note has its new lines. */
export function reviewTextBesideEdit(result: Result, original: string): string {
  const { annotations, preview } = result;
  if (!annotations || preview?.body === undefined) return reviewText({ ...result, diff: undefined });
  const edited = linesOf(preview.body);
  // For each line of the original, its number in the edit. A line that was changed has the lines that replace it.
  const places: { first: number; last: number }[] = [];
  let next = 1;
  const changes = diffArrays(linesOf(original), edited, { maxEditLength: LONGEST_EDIT }) ?? [];
  for (const [index, { added, removed, count }] of changes.entries()) {
    const replacing = changes[index + 1]?.added ? (changes[index + 1]?.count ?? 1) : 1;
    for (let line = 0; !added && line < count; line++)
      places.push(removed ? { first: next, last: next + replacing - 1 } : { first: next + line, last: next + line });
    if (!removed) next += count;
  }
  const moved = annotations.map(({ line = 0, end_line = 0, ...note }) => ({
    ...note,
    line: Math.min(places[line - 1]?.first ?? 1, edited.length),
    end_line: Math.min(places[end_line - 1]?.last ?? edited.length, edited.length),
  }));
  return reviewText({ ...result, diff: undefined, annotations: moved });
}
