import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { noteCount } from "../../../server/protocol/annotation-text.ts";
import type { ApprovalAnswer, ApprovalSpec } from "../../../server/protocol/kinds/approval.ts";
import type { CardContent } from "../../../server/protocol/page-calls.ts";
import { DiffView } from "../diff/diff-view.tsx";
import { summaryOf } from "../diff/facts.ts";
import type { DiffSection } from "../diff/parser/model.ts";
import { parseDiff } from "../diff/parser/parse.ts";
import type { Subject } from "../diff/places.ts";
import { WHOLE_TEXT } from "../diff/places.ts";
import { plural } from "../format.ts";
import { keepsEdit, partsThatDiffer, textChanges } from "../review/changes-since.ts";
import { EarlierNotes, NoteList } from "../review/note-card.tsx";
import { Quotation } from "../words.tsx";
import { Revealed } from "./hidden.tsx";

/** The version that the person last decided on, and what they said of it. */
export interface LastRound extends ApprovalAnswer {
  id: string;
  number: number;
  preview: ApprovalSpec["preview"];
  comments?: string;
}

interface Props {
  last: LastRound;
  spec: ApprovalSpec;
}

export function lastRoundOf({ earlier, round = 2 }: CardContent): LastRound | undefined {
  const { id = "", spec, outcome } = earlier.at(-1) ?? {};
  if (spec?.kind !== "approval") return undefined;
  const answer = outcome?.answer as ApprovalAnswer;
  return { ...answer, id, number: round - 1, preview: spec.preview, comments: outcome?.comments };
}

/** The person's edit as a diff. Its file is only the preview, so it has no name. */
export function editOf(diff: string): DiffSection[] {
  return parseDiff(diff).map((file) => ({ ...file, path: undefined }));
}

/** A text or a diff in a frame, under a line that says what it is. */
export function TitledBox({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="subject framed">
      <div class="subject-head row wraps">
        <span class="note">{title}</span>
      </div>
      {children}
    </div>
  );
}

/** A longer text is compared only when the person asks, so that it is drawn sooner. */
const COMPARED_AT_ONCE = 200_000;

const sinceOf = ({ last, spec: { snapshot } }: Props) => (snapshot?.since?.id === last.id ? snapshot.since : undefined);

/** Two diffs can be compared only if popask has read the files of both. */
export function canCompare(props: Props): boolean {
  return sinceOf(props) !== undefined || props.spec.preview.format !== "diff" || props.last.preview.format !== "diff";
}

function changesOf(props: Props): { sections?: DiffSection[]; subject: Subject; gone?: string[] } {
  const [since, before, after] = [sinceOf(props), props.last.preview.body, props.spec.preview.body];
  if (since) return { sections: parseDiff(since.diff), subject: { is: "file changes" } };
  if (canCompare(props)) return { sections: textChanges(before, after), subject: { is: "text changes" } };
  return { ...partsThatDiffer(before, after), subject: WHOLE_TEXT };
}

function changesInWords(props: Props): string {
  const { last, spec } = props;
  const since = sinceOf(props);
  const others = since?.otherFiles ? ` ${plural(since.otherFiles, "other file")} changed, which no round shows.` : "";
  if (since ? since.diff === "" : last.preview.body === spec.preview.body)
    return `Nothing ${others && "in these files "}has changed since round ${last.number}.${others}`;
  if (!canCompare(props))
    return `The diff differs from that of round ${last.number}. popask has only the two diffs, so it cannot tell what changed in the files.`;
  const sections = (since?.diff ?? spec.preview.body).length < COMPARED_AT_ONCE ? changesOf(props).sections : undefined;
  return `Changed since round ${last.number}${sections?.length ? `: ${summaryOf(sections)}` : ""}.${others}`;
}

export function ChangesInBrief(props: Props) {
  return <span class="note">{useMemo(() => changesInWords(props), [props.spec])}</span>;
}

/** `withNotes` is false while the notes are shown beside the changes. */
export function LastRemarks({ last, spec, withNotes }: Props & { withNotes: boolean }) {
  const notes = (withNotes && last.annotations) || [];
  const edit = useMemo(() => (last.diff ? editOf(last.diff) : undefined), [last]);
  const isKept = useMemo(() => edit && keepsEdit(edit, last.body ?? "", spec.preview.body), [edit]);
  if (!last.comments && !edit && notes.length === 0) return null;
  return (
    <>
      {isKept === false && <p class="callout">This version does not have your edit as you wrote it.</p>}
      <details class="last-round folded" open={notes.length <= 3 || isKept === false}>
        <summary>
          What you said in round {last.number}
          {notes.length > 0 && ` (${noteCount(notes)})`}
        </summary>
        <Quotation text={last.comments} />
        {edit && (
          <TitledBox title={isKept ? "Your edit, which this version has" : "Your edit"}>
            <DiffView sections={edit} />
          </TitledBox>
        )}
        <EarlierNotes notes={notes} />
      </details>
    </>
  );
}

/** What differs from the last round, with the notes of that round beside the lines that they were on. */
export function ChangesSince(props: Props) {
  const { last, spec } = props;
  const { sections, subject, gone = [] } = useMemo(() => changesOf(props), []);
  const earlier = canCompare(props) ? last.annotations : undefined;
  const goneLine = gone.length > 0 && (
    <div class="diff-summary note">
      <Revealed text={`No longer in the diff: ${gone.join(", ")}`} />
    </div>
  );
  if (sections?.length) {
    return (
      <>
        {goneLine}
        {subject.is === "text changes" && <div class="diff-summary note">{summaryOf(sections)}</div>}
        <DiffView {...{ sections, subject, earlier }} files={spec.snapshot?.files} />
      </>
    );
  }
  const differsInLineEnds = subject.is === "text changes" && last.preview.body !== spec.preview.body;
  const same = differsInLineEnds ? "Only line ends have changed." : "Nothing has changed.";
  return (
    <>
      {goneLine || <p class="formatted">{sections ? same : "Most of the text was rewritten."}</p>}
      <EarlierNotes notes={earlier} />
      <NoteList />
    </>
  );
}
