import { InputError, messageOf } from "../protocol/errors.ts";
import { kindOf } from "../protocol/kinds/index.ts";
import { jsonBytes, limits } from "../protocol/limits.ts";
import type { PageParams } from "../protocol/page-calls.ts";
import { type Attachment, outstandingExplanation, type RequestRecord } from "../protocol/records.ts";
import type { Desk } from "./desk.ts";

function attachmentsOf(desk: Desk, ids: string[]): Attachment[] {
  return ids.map((id) => {
    const attachment = desk.store.attachment(id);
    if (!attachment) throw new InputError("An attachment is no longer on disk. Remove it and attach it again.");
    return attachment;
  });
}

function checkLength(said: unknown): void {
  if (jsonBytes(said) > limits.answerBytes)
    throw new InputError("That is over 1 MB of text. Attach it as a file instead.");
}

/** Text typed for an Explain has left the Comments box, so it must travel with the answer if it was never heard. */
function unheardQuestion(desk: Desk, { request, progress }: RequestRecord): string | undefined {
  const asked = outstandingExplanation(progress.thread);
  if (!asked?.comment || asked.told) return undefined;
  if (desk.deliveries.isLeased({ type: "explain", holder: request.id, item: asked.id })) return undefined;
  return `Before deciding, the person asked about "${asked.about?.label}": ${asked.comment}`;
}

/** Returns whether this answer is the one that stands. */
export function answer(desk: Desk, { id, submission, answer, comments, files }: PageParams<"answer">): boolean {
  const record = desk.ledger.get(id);
  if (record.outcome) return record.outcome.submission === submission;
  const { spec } = record.request;
  checkLength([answer, comments]);
  const attachments = attachmentsOf(desk, files);
  const decision = kindOf(spec).decide(spec, answer, { now: desk.clock.now(), hasAttachments: files.length > 0 });
  const said = comments.trim() === "" ? undefined : comments;
  try {
    desk.ledger.settle(record, {
      ...decision,
      submission,
      attachments,
      comments: said,
      unheard: unheardQuestion(desk, record),
    });
  } catch (error) {
    const advice = `Nothing is decided and request ${id} is still open. Tell the person, then call await_decision.`;
    desk.waits.failAll(record, new Error(`The person's answer could not be saved. ${messageOf(error)} ${advice}`));
    throw error;
  }
  return desk.ledger.get(id).outcome?.submission === submission;
}

export function explain(desk: Desk, { id, submission, index, question, comment }: PageParams<"explain">): void {
  const record = desk.ledger.get(id);
  const { spec } = record.request;
  const { thread, owner } = record.progress;
  if (thread.some((each) => each.id === submission)) return;
  if (record.outcome) throw new InputError("This request is settled already.");
  if (outstandingExplanation(thread)) throw new InputError("An explanation is on its way already.");
  const option = owner.script ? undefined : kindOf(spec).option?.(spec, { index, question });
  if (!option) throw new InputError("That option cannot be explained.");
  checkLength(comment);
  const asked = { id: submission, about: { index, question, label: option.label } };
  desk.ledger.update(record, { thread: [...thread, comment.trim() === "" ? asked : { ...asked, comment }] });
}

/** Clears away requests whose agent has gone. An answer that was given stays readable by its id. */
export function dismiss(desk: Desk, { ids }: PageParams<"dismiss">): void {
  for (const id of ids) {
    const record = desk.ledger.find(id);
    if (!record || desk.isPresent(record.progress.owner)) continue;
    desk.ledger.withdraw(record, { detail: "Dismissed." });
  }
}

function refuseIfUnderWay(desk: Desk, agent: string, id: string): void {
  if (desk.deliveries.isLeased({ type: "message", holder: agent, item: id })) {
    throw new InputError("That message has been delivered already.");
  }
}

export function message(desk: Desk, { agent, id, text, files }: PageParams<"message">): void {
  checkLength(text);
  const same = desk.roster.message(agent, id);
  if (same?.text === text && same.attachments.map((file) => file.id).join() === files.join()) return;
  refuseIfUnderWay(desk, agent, id);
  desk.roster.write(agent, { id, text, attachments: attachmentsOf(desk, files) });
}

export function takeBack(desk: Desk, { agent, id }: PageParams<"takeBack">): void {
  refuseIfUnderWay(desk, agent, id);
  desk.roster.takeBack(agent, id);
}

/** Once this is granted the page no longer counts, so the next request opens a new window. */
export function mayClose(desk: Desk, page: object): boolean {
  const needed = desk.ledger.active().some(({ outcome, progress }) => !outcome && desk.isPresent(progress.owner));
  if (!needed) desk.attention.removePage(page, { mayReturn: false });
  return !needed;
}

/** Returns the id that the draft was saved under: keys pressed just as a card is replaced belong to the new one. */
export function saveDraft(desk: Desk, { id, draft }: PageParams<"draft">): string {
  const record = desk.ledger.get(id);
  const successor = desk.ledger.find(record.outcome?.replacedBy ?? "");
  const moves = successor && kindOf(record.request.spec).replaces?.(successor.request.spec, record.request.spec, true);
  const target = successor && moves?.keepDraft ? successor.request.id : id;
  desk.store.saveDraft(target, draft);
  return target;
}
