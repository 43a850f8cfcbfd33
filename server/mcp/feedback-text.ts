import { attachmentLines, updateParagraphs } from "../asker/update-text.ts";
import { annotationsText } from "../protocol/annotation-text.ts";
import type { Result } from "../protocol/results.ts";

const MARKER = "[interactive_feedback TIMEOUT]";

function opening({ id, status, reason, next, url, done, note }: Result): string {
  const request = `(request ${id})`;
  if (reason === "message_waiting") return `This summary has no answer yet ${request}, and its card stays open.`;
  if (status === "pending") return `${MARKER} No reply ${request}. ${next}${url ? `\nurl: ${url}` : ""}`;
  if (status === "skipped") return `The person skipped this summary ${request}. Do not ask the same again.`;
  if (status !== "answered") return `No feedback ${request}, status ${status}. ${note}`;
  if (done) return `The person is done and ended the exchange ${request}. Finish without asking for more feedback.`;
  return `Feedback from the person ${request}:`;
}

/** A feedback result has no structured content, because some clients would then drop its images. */
export function feedbackText(result: Result, earlierRound = false): string {
  const late = "That was the reply to your previous summary. The summary in this call was not shown.";
  return [
    opening(result),
    result.feedback,
    result.comments,
    annotationsText(result.annotations),
    ...attachmentLines(result.attachments),
    earlierRound && late,
    ...updateParagraphs(result.updates ?? [], "this summary"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
