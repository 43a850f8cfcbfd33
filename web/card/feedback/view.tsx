import { annotationsText, noteCount } from "../../../server/protocol/annotation-text.ts";
import type { FeedbackAnswer, FeedbackSpec } from "../../../server/protocol/kinds/feedback.ts";
import type { Round } from "../../../server/protocol/page-calls.ts";
import { moveNotes } from "../../../server/protocol/review/note-draft.ts";
import { type Action, SKIP } from "../actions.tsx";
import { Button } from "../buttons.tsx";
import { Earlier } from "../earlier.tsx";
import { quoted } from "../format.ts";
import { Comments, Frame } from "../frame.tsx";
import { useHost, useLiveCard } from "../hooks.ts";
import { Remarks } from "../later-parts.tsx";
import { Result } from "../outcome.tsx";
import { EarlierNotes } from "../review/note-card.tsx";
import { NotedText } from "../review/noted-text.tsx";
import { annotationsOf, unsentNotes } from "../review/notes.ts";
import { DraftNotes, SentNotes } from "../review/provider.tsx";
import { GoToTerminal } from "../stopped-agent.tsx";
import { Markdown } from "../text.tsx";

export const heading = "How does this look?";

/** The reply is the draft's comments, so that it goes along with a Skip too. The `value` holds the notes. */
export const unsent = (_spec: FeedbackSpec, value: unknown, answer?: FeedbackAnswer) => unsentNotes(value, answer);

export const moveDraft = (value: unknown, from: FeedbackSpec, to: FeedbackSpec) =>
  moveNotes(value, from.summary, to.summary);

const notesIn = (outcome: Round["outcome"]) => (outcome?.answer as FeedbackAnswer | undefined)?.annotations;

function earlierSummary({ spec, html, outcome }: Round) {
  return (
    spec.kind === "feedback" && (
      <div>
        <Markdown source={spec.summary} html={html[0]?.[1]} />
        <EarlierNotes notes={notesIn(outcome)} />
      </div>
    )
  );
}

function Rounds() {
  const { summary } = useLiveCard().content.spec as FeedbackSpec;
  return (
    <>
      <Earlier asked={earlierSummary} />
      {summary.trim() === "" && <p class="note">It left no message.</p>}
      <div class="summary">
        <NotedText source={summary} isMarkdown>
          <Markdown source={summary} />
        </NotedText>
      </div>
    </>
  );
}

function CannotBeWoken() {
  const host = useHost();
  const { summary, isOpen } = useLiveCard();
  const { turn, agent } = summary.value;
  if (!turn || !isOpen.value || host.sessionOf?.(agent)?.wake !== "none") return null;
  return (
    <p class="callout">
      It cannot be woken from here, so a reply must be given in the terminal. One that you submit here is kept for it.
    </p>
  );
}

function TurnTools() {
  const host = useHost();
  const { id, summary, locked } = useLiveCard();
  return (
    <>
      <GoToTerminal agent={summary.value.agent} />
      <Button label="Dismiss" disabled={locked.value} onClick={() => host.dismiss(id).catch(host.reportFault)} />
    </>
  );
}

export function Ask() {
  const liveCard = useLiveCard();
  const { turn } = liveCard.summary.value;
  const { comments: text, files } = liveCard.draft;
  const written = text.trim() !== "";
  const hasFiles = files.length + liveCard.uploads.underWay.value > 0;
  const annotations = annotationsOf(liveCard.draft.value);
  const notes = annotations && noteCount(annotations);
  const says = [written && quoted(text), notes].filter(Boolean).join(" and ") || "no reply";
  const skip: Action = notes
    ? { label: SKIP.label, answer: { skip: true, annotations }, says: `no answer but ${notes}` }
    : SKIP;
  const done: Action = {
    label: "Done",
    answer: { text, done: true, annotations },
    says,
    caution: "It ends the exchange.",
    holdsComments: true,
  };
  const submit: Action = {
    label: "Submit",
    primary: true,
    answer: { text, done: false, annotations },
    says,
    fault: written || hasFiles || notes ? undefined : "Write a reply first.",
    holdsComments: true,
  };
  return (
    <Frame
      readsOnly
      title={heading}
      input={
        <Comments
          class="roomy"
          data-start
          aria-label="Feedback"
          placeholder="What should change, or what comes next? You can paste a screenshot."
        />
      }
      settings={<CannotBeWoken />}
      tools={turn && <TurnTools />}
      actions={turn ? [submit] : [skip, done, submit]}
    >
      <DraftNotes>
        <Rounds />
      </DraftNotes>
      <Remarks />
    </Frame>
  );
}

export function Settled() {
  const { outcome, answerText } = useLiveCard().card.value;
  const sent = notesIn(outcome);
  return (
    <SentNotes sent={sent}>
      <Result copyText={sent && `${answerText}\n${annotationsText(sent)}`} />
      <Rounds />
    </SentNotes>
  );
}
