import { annotationsText } from "../protocol/annotation-text.ts";
import { saidIn } from "../protocol/corrections.ts";
import { REPORT_WORDS, reasonText } from "../protocol/reasons.ts";
import type { Draft, Explanation, Outcome, RequestRecord } from "../protocol/records.ts";

/** Fields that steer the page or the asker, and that nobody reads as part of a question. */
const NOT_SHOWN = [
  "kind",
  "type",
  "format",
  "id",
  "other_label",
  "language",
  "when",
  "value",
  "initial",
  "placeholder",
  "directory",
  "boundary",
  "digest",
  "snapshot",
];

/** Every text in a request, in order. It needs no knowledge of the kind, so a new kind is covered too. */
function textsIn(value: unknown, field = ""): string[] {
  if (NOT_SHOWN.includes(field)) return [];
  if (field === "payload") return [JSON.stringify(value)];
  if (typeof value === "string") return [field === "label" ? `- ${value}` : value];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => textsIn(part, key));
}

function threadOf({ progress }: RequestRecord, replaced: RequestRecord[]): (string | undefined)[] {
  const all = [...replaced.flatMap((earlier) => earlier.progress.thread), ...progress.thread];
  // A replacing request with the same options holds the same explanations again, perhaps with their answers by now.
  const isCarriedOver = ({ id, text }: Explanation, place: number) =>
    all.slice(place + 1).some((later) => later.id === id && (text === undefined || later.text === text));
  const once = all.filter((explanation, place) => !isCarriedOver(explanation, place));
  return once.flatMap(({ about, comment, text }) => [
    about && `Asked to explain "${about.label}"${comment ? `: ${comment}` : ""}`,
    text && `${progress.owner.name}: ${text}`,
  ]);
}

function outcomeOf(record: RequestRecord): (string | undefined)[] {
  const { outcome, progress } = record;
  if (!outcome) return [];
  const { report, corrections = [] } = progress;
  const attached = ({ attachments = [] }: Outcome) => attachments.map(({ path }) => `Attached: ${path}`);
  const said = saidIn(record, { ...outcome, comments: undefined });
  return [
    ...corrections.toReversed().flatMap((each) => [`Corrected to: ${saidIn(record, each)}`, ...attached(each)]),
    outcome.status === "answered" ? `${corrections.length > 0 ? "First answered" : "Answered"}: ${said}` : said,
    // An edited approval holds the text that was sent, which its line in History leaves out.
    ...textsIn(Object(outcome.answer).body),
    annotationsText(Object(outcome.answer).annotations),
    outcome.comments && `Comments: ${outcome.comments}`,
    ...attached(outcome),
    report && [REPORT_WORDS[report.status], reasonText(report)].filter(Boolean).join(": "),
  ];
}

/** What the person typed on a card, whether or not they sent it. */
export function typedIn({ comments, value, replaced, files }: Draft): string {
  return [comments, ...textsIn([value, replaced]), ...files.map(({ name }) => name)].join("\n").trim();
}

/** All that was asked and answered, as plain text. History searches it, and its Copy button copies it. */
export function transcriptOf(record: RequestRecord, replaced: RequestRecord[] = []): string {
  const parts = [textsIn(record.request.spec), threadOf(record, replaced), outcomeOf(record)];
  return parts
    .map((lines) => lines.filter(Boolean).join("\n"))
    .filter(Boolean)
    .join("\n\n");
}
