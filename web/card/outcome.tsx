import { decidedByPerson, type Outcome, type Report } from "../../server/protocol/records.ts";
import { FileList } from "./attachments.tsx";
import { moment, STATUS_WORDS } from "./format.ts";
import { useSession } from "./hooks.ts";
import { Icon } from "./icon.tsx";
import type { Session } from "./session.ts";
import { CopyButton } from "./text.tsx";

export function ReportLine({ report }: { report?: Report }) {
  if (!report) return null;
  const failed = report.status === "execute_failed";
  return (
    <span class={failed ? "report failed" : "report"}>
      <b>{failed ? "Failed" : "Executed"}</b>
      {report.detail && `: ${report.detail}`}
    </span>
  );
}

/** What the person said. */
export function Said({ answerText, outcome }: { answerText: string; outcome?: Outcome }) {
  return (
    <>
      {answerText && (
        <p class="said" dir="auto">
          {answerText}
        </p>
      )}
      {outcome?.comments && (
        <p class="said comment" dir="auto">
          {outcome.comments}
        </p>
      )}
      <FileList files={outcome?.attachments} />
    </>
  );
}

function fate(session: Session): string {
  const { status, delivered, agent, agentPresent } = session.summary.value;
  if (status === "expired") return "Time ran out, so nothing was decided.";
  if (status === "withdrawn") return "No answer is needed any more.";
  if (delivered) return `Delivered to ${agent.name}.`;
  if (agentPresent) return `Saved. ${agent.name} has not heard it yet.`;
  return `Saved. ${agent.name} has gone, and the next agent in this project can collect it.`;
}

/** How a request ended, and whether its agent knows. */
export function Result({ copyText }: { copyText?: string }) {
  const session = useSession();
  const { outcome, answerText, report } = session.card.value;
  if (!outcome) return null;
  const agreed = outcome.status === "answered" || outcome.status === "approved";
  const uncollected = decidedByPerson(outcome.status) && !session.summary.value.delivered;
  const paths = outcome.attachments?.map(({ path }) => path) ?? [];
  const text = [copyText ?? (answerText || STATUS_WORDS[outcome.status]), outcome.comments, ...paths]
    .filter(Boolean)
    .join("\n");
  return (
    <div class={agreed ? "result agreed" : "result"}>
      <Icon name={agreed ? "check" : "dash"} />
      <div>
        <p>
          <b>{STATUS_WORDS[outcome.status]}</b> <span class="note">{moment(outcome.at)}</span>
        </p>
        <Said answerText={answerText} outcome={outcome} />
        <p class="note" role="status">
          {fate(session)}
        </p>
        <ReportLine report={report} />
        {uncollected && <CopyButton text={text} label="Copy answer" />}
      </div>
    </div>
  );
}

/** Above a draft whose request was settled some other way. */
export function Overtaken() {
  const session = useSession();
  const { outcome, answerText } = session.card.value;
  if (!outcome) return null;
  const what = decidedByPerson(outcome.status)
    ? `Already ${outcome.status} in another window`
    : STATUS_WORDS[outcome.status];
  return (
    <p class="callout" role="status">
      <b>{what}</b>
      {answerText ? `: ${answerText.replace(/\.$/, "")}.` : "."} What you entered here was not sent, and is kept for you
      to copy.{" "}
      {session.touched.value && (
        <button
          type="button"
          class="link"
          onClick={() => {
            session.touched.value = false;
          }}
        >
          Move on
        </button>
      )}
    </p>
  );
}
