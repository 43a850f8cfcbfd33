import { answerTextOf } from "./kinds/index.ts";
import { agentOf, decidedByPerson, type Outcome, type RequestRecord } from "./records.ts";
import { roleOf } from "./roles.ts";

/** Whether the person decided this request, and it did not go to the host's terminal instead. */
export function isDecision({ request, outcome, progress }: RequestRecord): boolean {
  if (!outcome || !decidedByPerson(outcome.status) || request.prompt?.topic === "permission") return false;
  return progress.report?.status !== "overruled";
}

/** An approved action may have run, a script takes no messages, and a message is no place for a secret. */
export function canCorrect(record: RequestRecord): boolean {
  const { spec } = record.request;
  const isPlainForm = spec.kind === "form" && spec.questions.every(({ type }) => type !== "secret");
  return (spec.kind === "choice" || isPlainForm) && isDecision(record) && roleOf(agentOf(record)).comesBack;
}

/** What the person means now: their latest correction, or else the outcome. */
export function currentOutcome({ outcome, progress }: RequestRecord): Outcome | undefined {
  return progress.corrections?.at(-1) ?? outcome;
}

/** An outcome or a correction in words, with its comment. */
export function saidIn({ request }: RequestRecord, outcome: Outcome): string {
  const { status, answer, comments } = outcome;
  const needsStatus = status !== "answered" && !Object(answer).changesRequested;
  const heading = needsStatus && status.replace(/^./, (letter) => letter.toUpperCase());
  const said = [heading, answerTextOf({ request, outcome })].filter(Boolean).join(": ");
  return comments ? `${said}\nComments: ${comments}` : said;
}
