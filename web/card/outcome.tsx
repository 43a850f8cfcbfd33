import { batch, useSignal } from "@preact/signals";
import type { Summary } from "../../server/protocol/page-calls.ts";
import { REPORT_WORDS, reasonText } from "../../server/protocol/reasons.ts";
import { decidedByPerson, type Outcome, type Report } from "../../server/protocol/records.ts";
import { Button, LinkButton } from "./buttons.tsx";
import { CopyButton } from "./copy.tsx";
import { FileList } from "./file-list.tsx";
import { listed, plural } from "./format.ts";
import { toggle, useHost, useLiveCard } from "./hooks.ts";
import { Icon } from "./icon.tsx";
import { moment } from "./moment.ts";
import { STATUS_WORDS } from "./status-words.ts";
import { GoToTerminal, wakeWords } from "./stopped-agent.tsx";
import { Quotation, Words } from "./words.tsx";
import "./outcome.css";

function useAgentName(): string {
  return useHost().labelsOf(useLiveCard().summary.value.agent).name;
}

export function ReportLine({ report }: { report?: Report }) {
  if (!report) return null;
  return (
    <span class={report.status === "executed" ? "report" : "report failed"}>
      <b>{REPORT_WORDS[report.status]}</b>
      {reasonText(report) && `: ${reasonText(report)}`}
    </span>
  );
}

/** What the person said, or why the request was withdrawn, which is not their words. */
export function Said({ answerText, outcome }: { answerText: string; outcome?: Outcome }) {
  const agent = useAgentName();
  const withdrawal = outcome?.detail ? `From ${agent}: “${outcome.detail}”` : reasonText({ why: outcome?.why });
  if (outcome?.status === "withdrawn") return <p class="note">{withdrawal}</p>;
  return (
    <>
      {answerText && <Words text={answerText} />}
      <Quotation heading="Your comment" text={outcome?.comments} />
      <FileList files={outcome?.attachments} />
    </>
  );
}

function fate({ status, state, prompt, mayRepeat }: Summary, agent: string): string {
  if (status === "expired") return "Time ran out, so nothing was decided.";
  if (status === "withdrawn") return "No answer is needed any more.";
  if (state === "delivered" && prompt?.inTerminal) {
    return `Sent to ${agent}. If you had already answered in the terminal, that answer stands.`;
  }
  if (state === "delivered") return `Delivered to ${agent}.`;
  if (prompt && state === "uncollected") return `Not used: ${agent} had stopped waiting for this window.`;
  if (mayRepeat) return `Saved. ${agent} stopped waiting just as it was sent, so it will be told again.`;
  if (state === "saved") return `Saved. ${agent} has not heard it yet.`;
  return `Saved. ${agent} has gone, and the next agent in this project can collect it.`;
}

/** What was typed or attached and did not go to the agent. */
function Unsent({ outcome }: { outcome: Outcome }) {
  const liveCard = useLiveCard();
  const texts = liveCard.unsent(outcome);
  const files = liveCard.draft.files.filter(({ id }) => !outcome.attachments?.some((file) => file.id === id));
  if (texts.length + files.length === 0) return null;
  return (
    <section class="unsent stack" aria-label="Not sent">
      {texts.map(({ name, text }, index) => (
        <div key={index} class="stack">
          <span class="note">Not sent: {name}</span>
          <Words text={text} />
          <CopyButton text={text} />
        </div>
      ))}
      {files.length > 0 && <span class="note">Not sent: {plural(files.length, "file")}</span>}
      <FileList files={files} />
    </section>
  );
}

/** The second half of a double click on the button that brings this one up can land here, and deletes nothing. */
export function DeleteButton({ onDelete, ...props }: { label: string; disabled?: boolean; onDelete(): void }) {
  return <Button class="button danger" onClick={({ detail }) => detail < 2 && onDelete()} {...props} />;
}

/** It takes a second press, since the answer is then gone from History too. */
function Discard() {
  const host = useHost();
  const { id } = useLiveCard();
  const asking = useSignal(false);
  const discard = () => host.discard?.(id).catch(host.reportFault);
  return (
    <>
      <Button label={asking.value ? "Keep it" : "Discard answer"} onClick={toggle(asking)} />
      {asking.value && <DeleteButton label="Delete it for good" onDelete={discard} />}
    </>
  );
}

/** What the person has said in place of their answer, the current one first. */
function Corrections() {
  const agent = useAgentName();
  const { corrections = [] } = useLiveCard().card.value;
  return corrections.map(({ outcome, answerText }, place) => (
    <div key={outcome.submission} class="correction stack">
      <p>
        <b>{place === 0 ? "Corrected" : "Corrected earlier"}</b> <span class="note">{moment(outcome.at)}</span>
      </p>
      <Said answerText={answerText || STATUS_WORDS[outcome.status]} outcome={outcome} />
      {place === 0 && <p class="note">Saved as a message for {agent}, or else the next agent in this project.</p>}
    </div>
  ));
}

/** How a request ended, and whether its agent knows. `words` are for an outcome that its status would misname. */
export function Result({ copyText, words }: { copyText?: string; words?: { heading: string; said: string } }) {
  const liveCard = useLiveCard();
  const host = useHost();
  const agent = useAgentName();
  const { outcome, answerText, report, corrections } = liveCard.card.value;
  if (!outcome) return null;
  const agreed = outcome.status === "answered" || outcome.status === "approved";
  const { agent: asker, state } = liveCard.summary.value;
  const uncollected = decidedByPerson(outcome.status) && state !== "delivered";
  const waking = uncollected ? wakeWords(host.sessionOf?.(asker)) : "";
  const paths = outcome.attachments?.map(({ path }) => path) ?? [];
  const text = [copyText ?? (answerText || STATUS_WORDS[outcome.status]), outcome.comments, ...paths]
    .filter(Boolean)
    .join("\n");
  return (
    <div class={agreed ? "result framed agreed" : "result framed"}>
      <Icon name={agreed ? "check" : "dash"} />
      <div class="stack">
        <Corrections />
        <p>
          <b>
            {words?.heading ?? STATUS_WORDS[outcome.status]}
            {corrections?.[0] && " at first"}
          </b>{" "}
          <span class="note">{moment(outcome.at)}</span>
        </p>
        <Said answerText={words?.said ?? answerText} outcome={outcome} />
        <p class="note" role="status">
          {[fate(liveCard.summary.value, agent), waking].join(" ").trim()}
        </p>
        <ReportLine report={report} />
        {uncollected && (
          <div class="row wraps">
            <CopyButton text={text} label="Copy answer" />
            <Discard />
            {waking && <GoToTerminal agent={asker} />}
          </div>
        )}
        {corrections && (
          <Button label="Correct this answer" class="button correct" onClick={liveCard.startCorrection} />
        )}
        <Unsent outcome={outcome} />
      </div>
    </div>
  );
}

/** Above a draft whose request was settled some other way. */
export function Interruption() {
  const liveCard = useLiveCard();
  const agent = useAgentName();
  const { outcome, answerText } = liveCard.card.value;
  if (!outcome || outcome.replacedBy) return null;
  const byPerson = decidedByPerson(outcome.status);
  const whose = outcome.detail ? ` (from ${agent})` : "";
  const unsent = listed(liveCard.unsent(outcome).map(({ name }) => name));
  const moveOn = () =>
    batch(() => {
      liveCard.touched.value = false;
      liveCard.interrupted.value = false;
    });
  return (
    <p class="callout" role="status">
      <b>{byPerson ? `Already ${outcome.status} in another window` : STATUS_WORDS[outcome.status]}</b>
      {answerText && `: ${answerText.replace(/\.$/, "")}${whose}`}.{" "}
      {unsent && `This was not sent, and is kept for you to copy: ${unsent}. `}
      <LinkButton label="Move on" onClick={moveOn} />
    </p>
  );
}
