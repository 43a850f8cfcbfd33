import { InputError, messageOf } from "../protocol/errors.ts";
import type { HostChoices } from "../protocol/host-prompt.ts";
import { sentValues } from "../protocol/kinds/form.ts";
import { kindOf } from "../protocol/kinds/index.ts";
import { jsonBytes, limits } from "../protocol/limits.ts";
import type { PageParams } from "../protocol/page-calls.ts";
import {
  type Attachment,
  canExplain,
  type Outcome,
  outstandingExplanation,
  promptOf,
  type RequestRecord,
} from "../protocol/records.ts";
import { roleOf } from "../protocol/roles.ts";
import type { Objections } from "../protocol/validation.ts";
import { correct } from "./corrections.ts";
import type { Needs } from "./services.ts";

function checkLength(said: unknown): void {
  if (jsonBytes(said) > limits.answerBytes) {
    throw new InputError("That is over 1 MB of text. Attach it as a file instead.");
  }
}

function checkHostChoices(record: RequestRecord, choices?: HostChoices): HostChoices | undefined {
  const { modes = [], rules = [] } = promptOf(record) ?? {};
  const isOffered =
    choices &&
    (choices.mode === 0 || choices.mode < modes.length) &&
    choices.rules.every((index) => index < rules.length);
  if (choices && !isOffered) throw new InputError("That was not offered.");
  return choices;
}

/** What the person can do from a page. */
export class PersonService {
  constructor(
    private readonly needs: Needs<
      | "requests"
      | "agents"
      | "mailboxes"
      | "windows"
      | "deliveries"
      | "waits"
      | "views"
      | "secrets"
      | "validations"
      | "store"
      | "clock"
    >,
  ) {}

  /** Returns whether this answer is the one that stands, or what the script that asked has against it. */
  answer(params: PageParams<"answer">): boolean | Promise<boolean | Objections> {
    const { requests, validations, clock } = this.needs;
    const { id, submission, answer } = params;
    const { request, progress, outcome } = requests.get(id);
    const { spec } = request;
    if (outcome || spec.kind !== "form" || !spec.validated) return this.settle(params);
    checkLength(answer);
    const { status } = kindOf(spec).decide(spec, answer, { now: clock.now(), hasAttachments: false });
    if (status !== "answered") return this.settle(params);
    return validations
      .ask(progress.owner, { id, submission, values: sentValues(spec, answer) })
      .then((objections) => (objections.length > 0 && !requests.get(id).outcome ? objections : this.settle(params)));
  }

  private settle(params: PageParams<"answer">): boolean {
    const { requests, secrets, waits } = this.needs;
    const { id, submission, answer, hostChoices } = params;
    const record = requests.get(id);
    if (record.outcome?.submission === submission) secrets.keepAgain(record, answer);
    if (record.outcome) return record.outcome.submission === submission;
    const outcome = this.outcomeOf(record, params);
    secrets.keep(record, answer);
    const choices = outcome.status === "approved" ? checkHostChoices(record, hostChoices) : undefined;
    try {
      requests.settle(record, { ...outcome, hostChoices: choices, unheard: this.unheardQuestion(record) });
    } catch (error) {
      const advice = `Nothing is decided and request ${id} is still open. Tell the person, then call await_decision.`;
      waits.failAll(record, new Error(`The person's answer could not be saved. ${messageOf(error)} ${advice}`));
      throw error;
    }
    return requests.get(id).outcome?.submission === submission;
  }

  correct(params: PageParams<"correct">): void {
    const record = this.needs.requests.get(params.id);
    correct(this.needs, record, this.outcomeOf(record, params));
  }

  /** Checks an answer or a correction, and puts it in the form in which it is stored. */
  private outcomeOf(
    { request: { spec } }: RequestRecord,
    { submission, answer, comments, files }: PageParams<"correct">,
  ) {
    checkLength([answer, comments]);
    const at = this.needs.clock.now();
    const attachments = this.attachments(files);
    const decision = kindOf(spec).decide(spec, answer, { now: at, hasAttachments: files.length > 0 });
    return { ...decision, at, submission, attachments, comments: comments.trim() === "" ? undefined : comments };
  }

  explain({ id, submission, index, question, comment }: PageParams<"explain">): void {
    const { requests } = this.needs;
    const record = requests.get(id);
    const { spec } = record.request;
    const { thread } = record.progress;
    if (thread.some((each) => each.id === submission)) return;
    if (record.outcome) throw new InputError("This request is settled already.");
    if (outstandingExplanation(thread)) throw new InputError("An explanation is on its way already.");
    const option = canExplain(record) ? kindOf(spec).option?.(spec, { index, question }) : undefined;
    if (!option) throw new InputError("That option cannot be explained.");
    checkLength(comment);
    const asked = { id: submission, about: { index, question, label: option.label } };
    requests.update(record, { thread: [...thread, comment.trim() === "" ? asked : { ...asked, comment }] });
  }

  /**
   * Clears away requests whose agent has gone, and gives a host's own prompt back to it undecided. An answer that was
   * given stays readable by its id.
   */
  dismiss({ ids }: PageParams<"dismiss">): void {
    const { requests, agents } = this.needs;
    for (const id of ids) {
      const record = requests.find(id);
      if (!record) continue;
      if (promptOf(record)) requests.withdraw(record, { why: "left_to_terminal" });
      else if (record.request.turn) requests.settle(record, { status: "withdrawn", why: "dismissed" });
      else if (!agents.isPresent(record.progress.owner)) requests.withdraw(record, { why: "dismissed" });
    }
  }

  message({ agent, id, text, files }: PageParams<"message">): void {
    const { mailboxes } = this.needs;
    checkLength(text);
    const same = mailboxes.message(agent, id);
    if (same?.text === text && same.attachments.map((file) => file.id).join() === files.join()) return;
    this.refuseIfUnderWay(agent, id);
    mailboxes.write(agent, { id, text, attachments: this.attachments(files) });
  }

  /** A page can reach a restarted hub before the agent does, and only an agent with stored messages is known by then. */
  async messageOnceKnown(params: PageParams<"message">): Promise<void> {
    const { mailboxes, agents } = this.needs;
    if (!mailboxes.find(params.agent)) await agents.waitForReattachment(params.agent);
    this.message(params);
  }

  takeBack({ agent, id }: PageParams<"takeBack">): void {
    this.refuseIfUnderWay(agent, id);
    this.needs.mailboxes.takeBack(agent, id);
  }

  sawFailure(id: string): void {
    const { requests } = this.needs;
    const record = requests.find(id);
    const report = record?.progress.report;
    if (record && report?.unseen) requests.update(record, { report: { ...report, unseen: undefined } });
  }

  /** Once this is granted the page no longer counts, so the next request opens a new window. */
  mayClose(page: object): boolean {
    const { views, agents, windows } = this.needs;
    const needed = views.asked().length > 0 || agents.attached().some((agent) => roleOf(agent).keepsWindowOpen);
    if (!needed) windows.removePage(page, { mayReturn: false });
    return !needed;
  }

  private attachments(ids: string[]): Attachment[] {
    return ids.map((id) => {
      const attachment = this.needs.store.attachment(id);
      if (!attachment) throw new InputError("An attachment is no longer on disk. Remove it and attach it again.");
      return attachment;
    });
  }

  /** Text typed for an Explain has left the Comments box, so it must travel with the answer if it was never heard. */
  private unheardQuestion({ request, progress }: RequestRecord): Outcome["unheard"] {
    const asked = outstandingExplanation(progress.thread);
    if (!asked?.comment || asked.told) return undefined;
    if (this.needs.deliveries.isLeased({ type: "explain", holder: request.id, item: asked.id })) return undefined;
    return { label: asked.about?.label, comment: asked.comment };
  }

  private refuseIfUnderWay(agent: string, id: string): void {
    if (this.needs.mailboxes.message(agent, id)?.corrects) {
      throw new InputError("A correction cannot be changed. Correct the answer again.");
    }
    if (this.needs.deliveries.isLeased({ type: "message", holder: agent, item: id })) {
      throw new InputError("That message has been delivered already.");
    }
  }
}
