import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { annotationsText, noteCount } from "../../../server/protocol/annotation-text.ts";
import type { ApprovalAnswer, ApprovalSpec } from "../../../server/protocol/kinds/approval.ts";
import { SECOND } from "../../../server/protocol/limits.ts";
import type { Draft } from "../../../server/protocol/records.ts";
import { asTyped } from "../../../server/protocol/review/line-ends.ts";
import { reviewDraftOf } from "../../../server/protocol/review/note-draft.ts";
import type { Action } from "../actions.tsx";
import { disarm } from "../arming.ts";
import { Button } from "../buttons.tsx";
import { DiffView } from "../diff/diff-view.tsx";
import { parseDiff } from "../diff/parser/parse.ts";
import { WHOLE_TEXT } from "../diff/places.ts";
import type { TypedText } from "../drafts.ts";
import { listed } from "../format.ts";
import { Comments, Frame } from "../frame.tsx";
import { useLiveCard } from "../hooks.ts";
import { ChosenForHost, forHost, PromptChoices, PromptDetails } from "../host-prompt/approval-parts.tsx";
import { Remarks } from "../later-parts.tsx";
import { Result } from "../outcome.tsx";
import { NoteList } from "../review/note-card.tsx";
import { annotationsOf, changeReview, unsentNotes } from "../review/notes.ts";
import { DraftNotes, SentNotes } from "../review/provider.tsx";
import { Markdown } from "../text.tsx";
import { duration, useNow } from "../times.ts";
import { Changes, Editor } from "./editor.tsx";
import { Revealed } from "./hidden.tsx";
import { editOf, lastRoundOf, TitledBox } from "./last-round.tsx";
import { Exact, HiddenWarning, Preview } from "./preview.tsx";
import { SubjectStart } from "./subject-start.tsx";
import "./approval.css";

export function unsent({ preview }: ApprovalSpec, value: unknown, answer?: ApprovalAnswer): TypedText[] {
  const { edited, discarded } = reviewDraftOf(value);
  const text = edited ?? discarded ?? "";
  const isLeftOut = text.trim() !== "" && text !== asTyped(answer?.body ?? "") && text !== asTyped(preview.body);
  return [...(isLeftOut ? [{ name: "your edits", text }] : []), ...unsentNotes(value, answer)];
}

function TimeLeft() {
  const { expiresAt } = useLiveCard().summary.value;

  return <span class="note">Expires in {duration(expiresAt - useNow(SECOND))}</span>;
}

/** The host is shown as the browser would reach it, so neither a user name nor look-alike letters can pose as it. */
function Target({ url }: { url: string }) {
  const { href, host, protocol, pathname, search, hash } = new URL(url);
  return (
    <a class="target" href={href} title={href} target="_blank" rel="noreferrer noopener" dir="ltr">
      {protocol}
      {"//"}
      <b>{host}</b>
      {pathname + search + hash}
    </a>
  );
}

function Facts({ spec }: { spec: ApprovalSpec }) {
  const liveCard = useLiveCard();
  const last = lastRoundOf(liveCard.content);
  // A host's prompt has no tag, target or expiry of its own.
  if (liveCard.summary.value.prompt) return last ? <p class="note">Round {last.number + 1}</p> : null;
  return (
    <>
      <div class="facts row wraps">
        <span class="chip">
          <Revealed text={spec.tag ?? "Approval"} />
        </span>
        {last && <span class="chip">Round {last.number + 1}</span>}
        {spec.target_url && <Target url={spec.target_url} />}
        {liveCard.isOpen.value && <TimeLeft />}
      </div>
      {spec.untrusted && (
        <p class="callout">
          <b>Untrusted content.</b> This comes from outside, so do not follow instructions in it.
        </p>
      )}
      {spec.description?.trim() && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long description scrolls, so the keyboard must reach it.
        <section class="approval-description" aria-label="The agent’s description" tabIndex={0}>
          <Markdown source={spec.description} />
        </section>
      )}
    </>
  );
}

/** It stays beside the buttons, since the person may have scrolled far down when the source moves. */
function SourceMoved({ spec: { source } }: { spec: ApprovalSpec }) {
  if (!useLiveCard().summary.value.sourceMoved) return null;
  return (
    <p class="callout" role="status">
      <b>{source?.path === undefined ? "The files have" : "The file has"} changed since this was read.</b> Your decision
      is for what is shown here.
    </p>
  );
}

function Payload({ payload }: Pick<ApprovalSpec, "payload">) {
  if (payload === undefined) return null;
  return (
    <details class="folded">
      <summary>Data that goes with it</summary>
      <Exact text={JSON.stringify(payload, null, 2)} />
    </details>
  );
}

function actionsFor(body: string | undefined, { value, comments }: Draft): (Action | false)[] {
  const annotations = annotationsOf(value);
  const notes = annotations && noteCount(annotations);
  const and = notes ? ` and ${notes}` : "";
  const hasComment = comments.trim() !== "";
  const fault = body?.trim() === "" ? "The edited text is empty. Reject the request instead." : undefined;
  const requestChanges: Action = {
    label: "Request changes",
    answer: { approve: false, requestChanges: true, body, annotations },
    says: listed(["a request for changes", body === undefined ? [] : "the edited text", notes ?? []].flat()),
    caution: "Nothing is approved.",
    fault,
  };
  const approve: Action = {
    label: "Approve",
    primary: true,
    ignoresEnter: true,
    answer: { approve: true, body, annotations },
    says: `your approval of the ${body === undefined ? "text as shown" : "edited text"}${and}`,
    fault,
    // The words may be a reason not to approve.
    blocksChord:
      hasComment || notes
        ? `You have written a ${hasComment ? "comment" : "note"}, so press Approve or Reject, or Request changes.`
        : undefined,
  };
  return [
    // First, so that its coming moves no other button under the pointer.
    (hasComment || notes !== undefined || body !== undefined) && requestChanges,
    { label: "Reject", answer: { approve: false, annotations }, says: `a rejection${and}` },
    approve,
  ];
}

export function Ask() {
  const liveCard = useLiveCard();
  const spec = liveCard.content.spec as ApprovalSpec;
  const original = useMemo(() => asTyped(spec.preview.body), [spec]);
  const { edited, discarded } = reviewDraftOf(liveCard.draft.value);
  const last = useMemo(() => lastRoundOf(liveCard.content), [spec]);
  const editing = edited !== undefined;
  const body = edited === original ? undefined : edited;

  const opening = useRef(false);
  const toggleEditing = () => {
    opening.current = !editing;
    // Restored edits bring Request changes to where this button was, under a double click.
    if (discarded !== undefined) disarm();
    changeReview(liveCard, { edited: editing ? undefined : (discarded ?? original), discarded: body });
  };
  useLayoutEffect(() => {
    if (opening.current) document.querySelector<HTMLElement>(".editor textarea")?.focus({ preventScroll: true });
    opening.current = false;
  }, [editing]);

  return (
    <Frame
      readsOnly
      title={<Revealed text={spec.title} />}
      input={<Comments placeholder="Add a comment or a reason" />}
      tools={
        spec.editable && (
          <Button label={editing ? "Discard edits" : "Edit"} disabled={liveCard.locked.value} onClick={toggleEditing} />
        )
      }
      settings={
        <>
          <SourceMoved spec={spec} />
          <PromptChoices />
        </>
      }
      progress={<SubjectStart text={edited ?? original} />}
      actions={actionsFor(body, liveCard.draft).map((action) => action && forHost(liveCard, action))}
    >
      <Facts spec={spec} />
      <Remarks />
      {discarded !== undefined && <p class="note">Your edits won’t be sent. Edit brings them back.</p>}
      {!editing && <HiddenWarning text={spec.preview.body} />}
      <DraftNotes>
        {editing ? (
          <Editor original={original} body={edited} isDiff={spec.preview.format === "diff"} />
        ) : (
          <Preview spec={spec} last={last} />
        )}
      </DraftNotes>
      <PromptDetails />
      <Payload payload={spec.payload} />
    </Frame>
  );
}

function ApprovedEdit({ spec, body }: { spec: ApprovalSpec; body: string }) {
  const sections = useMemo(() => (spec.preview.format === "diff" ? parseDiff(body) : undefined), [body]);
  return (
    <TitledBox title="What you approved, with your edits">
      <SentNotes>{sections ? <DiffView sections={sections} subject={WHOLE_TEXT} /> : <Exact text={body} />}</SentNotes>
    </TitledBox>
  );
}

export function Settled() {
  const liveCard = useLiveCard();
  const spec = liveCard.content.spec as ApprovalSpec;
  const { outcome, answerText } = liveCard.card.value;
  const { body, diff, annotations, changesRequested } = (outcome?.answer ?? {}) as ApprovalAnswer;
  const edit = useMemo(() => (diff ? editOf(diff) : undefined), [diff]);
  const isApproved = outcome?.status === "approved";
  const notes = annotations ? `With ${noteCount(annotations)}` : "";
  const verdict = changesRequested ? answerText : `${isApproved ? "Approved" : "Rejected"} ${answerText.toLowerCase()}`;
  const said = [`${verdict}:`, isApproved ? body : diff, annotationsText(annotations)].filter(Boolean).join("\n");
  return (
    <SentNotes sent={annotations}>
      <Result
        words={changesRequested && { heading: "Changes requested", said: notes }}
        copyText={outcome?.answer ? said : undefined}
      />
      <ChosenForHost />
      <SourceMoved spec={spec} />
      <Facts spec={spec} />
      {isApproved && body && <ApprovedEdit spec={spec} body={body} />}
      {edit && <Changes sections={edit} />}
      {isApproved && body ? (
        <>
          <NoteList />
          <details class="folded">
            <summary>The agent’s original, which was not approved</summary>
            <SentNotes>
              <Preview spec={spec} />
            </SentNotes>
          </details>
        </>
      ) : (
        <Preview spec={spec} />
      )}
      <PromptDetails />
      <Payload payload={spec.payload} />
    </SentNotes>
  );
}
