import { useMemo } from "preact/hooks";
import { noteCount } from "../../../server/protocol/annotation-text.ts";
import type { ApprovalAnswer, ApprovalSpec } from "../../../server/protocol/kinds/approval.ts";
import type { CardContent } from "../../../server/protocol/page-calls.ts";
import { DiffView } from "../diff/diff-view.tsx";
import { summaryOf } from "../diff/facts.ts";
import { diffChanges, textChanges } from "../review/changes-since.ts";
import { EarlierNote, NoteList } from "../review/note-card.tsx";

type Preview = ApprovalSpec["preview"];

/** The version that the person last decided on, and what they said of it. */
export interface LastRound extends ApprovalAnswer {
  number: number;
  preview: Preview;
  comments?: string;
}

export function lastRoundOf({ earlier, round = 2 }: CardContent): LastRound | undefined {
  const { spec, outcome } = earlier.at(-1) ?? {};
  if (spec?.kind !== "approval") return undefined;
  return {
    ...(outcome?.answer as ApprovalAnswer),
    number: round - 1,
    preview: spec.preview,
    comments: outcome?.comments,
  };
}

/** A longer text is compared only when the person asks, so that it is drawn sooner. */
const COMPARED_AT_ONCE = 200_000;

const areBothDiffs = (last: LastRound, preview: Preview) => preview.format === "diff" && last.preview.format === "diff";

function changesOf(last: LastRound, preview: Preview) {
  return (areBothDiffs(last, preview) ? diffChanges : textChanges)(last.preview.body, preview.body);
}

function changesInWords(last: LastRound, preview: Preview): string {
  if (last.preview.body === preview.body) return `Nothing has changed since round ${last.number}.`;
  const sections = preview.body.length < COMPARED_AT_ONCE ? changesOf(last, preview) : undefined;
  return `Changed since round ${last.number}${sections?.length ? `: ${summaryOf(sections)}` : ""}.`;
}

export function ChangesInBrief({ last, preview }: { last: LastRound; preview: Preview }) {
  return <span class="note">{useMemo(() => changesInWords(last, preview), [preview])}</span>;
}

/** `withNotes` is false while the notes are shown beside the changes. */
export function LastRemarks({ last, withNotes }: { last: LastRound; withNotes: boolean }) {
  const notes = (withNotes && last.annotations) || [];
  if (!last.comments && notes.length === 0) return null;
  return (
    <details class="last-round" open={notes.length <= 3}>
      <summary>
        What you said in round {last.number}
        {notes.length > 0 && ` (${noteCount(notes)})`}
      </summary>
      {last.comments && (
        <p class="said comment" dir="auto">
          {last.comments}
        </p>
      )}
      {notes.map((note, index) => (
        <EarlierNote key={index} note={note} quotes />
      ))}
    </details>
  );
}

/** What differs from the last round, with the notes of that round beside the lines that they were on. */
export function ChangesSince({ last, preview }: { last: LastRound; preview: Preview }) {
  const areDiffs = areBothDiffs(last, preview);
  const sections = useMemo(() => changesOf(last, preview), []);
  if (sections?.length) {
    return (
      <>
        {!areDiffs && <div class="diff-summary note">{summaryOf(sections)}</div>}
        <DiffView
          sections={sections}
          subject={{ is: areDiffs ? "file changes" : "text changes" }}
          earlier={last.annotations}
        />
      </>
    );
  }
  const same = last.preview.body === preview.body ? "Nothing has changed." : "Only line ends have changed.";
  return (
    <>
      <p class="formatted">{sections ? same : "Most of the text was rewritten."}</p>
      {last.annotations?.map((note, index) => (
        <EarlierNote key={index} note={note} quotes />
      ))}
      <NoteList />
    </>
  );
}
