import { canCorrect, currentOutcome, saidIn } from "../protocol/corrections.ts";
import { InputError } from "../protocol/errors.ts";
import { shortTitleOf } from "../protocol/kinds/index.ts";
import { agentOf, type Outcome, type RequestRecord } from "../protocol/records.ts";
import type { Needs } from "./services.ts";

/** Keeps a correction beside the outcome, which stands, and tells the agent in a message. */
export function correct(
  { requests, mailboxes }: Needs<"requests" | "mailboxes">,
  record: RequestRecord,
  correction: Outcome & { submission: string },
): void {
  const { id, spec } = record.request;
  const { corrections = [] } = record.progress;
  const { submission, attachments = [] } = correction;
  if (corrections.some((each) => each.submission === submission)) return;
  const before = currentOutcome(record);
  if (!before || !canCorrect(record)) throw new InputError("This answer cannot be corrected.");
  const [was, now] = [saidIn(record, before), saidIn(record, correction)];
  const hasSamePicks =
    JSON.stringify(Object(before.answer).indices) === JSON.stringify(Object(correction.answer).indices);
  if (was === now && hasSamePicks && attachments.length === 0) throw new InputError("That is the answer as it stands.");
  const agent = agentOf(record);
  // The message comes first, so that History never shows a correction that no agent will hear.
  if (!mailboxes.message(agent.id, submission)) {
    const text = `Correction to “${shortTitleOf(spec)}”\nAnswered before: ${was}\nMeant now: ${now}`;
    mailboxes.add(agent, { id: submission, text, attachments, corrects: id, passedOn: true });
  }
  requests.update(record, { corrections: [...corrections, correction] });
  mailboxes.forwardPassedOn();
}
