import type { AskerParams } from "../protocol/asker-calls.ts";
import { InputError } from "../protocol/errors.ts";
import { ENDED_IN_TERMINAL, type HookCaller, type HostPrompt, type PromptEnd } from "../protocol/host-prompt.ts";
import { limits } from "../protocol/limits.ts";
import { type Agent, promptOf, type RequestRecord, statusOf } from "../protocol/records.ts";
import type { Clock } from "./clock.ts";
import type { Conversations } from "./conversations.ts";
import { continuedThread, owesExplanation } from "./explanations.ts";
import type { Mailboxes } from "./mailboxes.ts";
import type { RequestRepository } from "./request-repository.ts";

/** A stored set of the prompts that a new hub must follow, settled ones too. */
export interface PromptIds {
  values(): Iterable<string>;
  add(id: string): unknown;
  delete(id: string): unknown;
}

interface Needs {
  requests: RequestRepository;
  conversations: Conversations;
  mailboxes: Mailboxes;
  promptIds: PromptIds;
  clock: Clock;
  changed(record: RequestRecord): void;
  failed(error: unknown): void;
}

const IN_TERMINAL = "It was answered in the terminal.";

const RAN = "It had already been allowed in the terminal, and has run. Your answer here stopped nothing.";
const MAY_HAVE_RUN =
  "An identical call was allowed and has run. It may have been this one, whatever was answered here.";
const CHANGED_ONE_RAN =
  "A changed version of this was allowed and has run. It may have been this call, amended in the terminal, or a later one.";
const REFUSED = "It had already been refused in the terminal, so your answer here was not used.";

const wasAllowed = (record: RequestRecord) => ["approved", "answered"].includes(statusOf(record));
const wasRefused = (record: RequestRecord) => ["rejected", "skipped"].includes(statusOf(record));
const wasAllowedOnce = (record: RequestRecord) => wasAllowed(record) && !record.outcome?.hostChoices?.rules.length;
const awaitsExplanation = (record: RequestRecord) => record.progress.handedOver === true && owesExplanation(record);

function isFrom(caller: HookCaller, { request: { prompt } }: RequestRecord): boolean {
  return prompt !== undefined && prompt.session === caller.session && prompt.subagent === caller.subagent;
}

type CallEnd = Extract<PromptEnd, { what: "call" }>;

/** Follows each of a host's own prompts from its card to the host's word on how the tool call ended. */
export class HostPrompts {
  /** Those that are open or were settled in the last hour, oldest first. */
  private readonly recent = new Map<string, RequestRecord>();
  private readonly awaitingRemoval = new Set<string>();
  /** Those since which the person has typed in the terminal, as they do after interrupting a tool. */
  private readonly interrupted = new Set<string>();

  constructor(private readonly needs: Needs) {}

  /** Takes up the prompts of the hub before this one. */
  restore(): void {
    const { requests, promptIds, failed } = this.needs;
    try {
      const records: RequestRecord[] = [];
      for (const id of promptIds.values()) {
        const record = requests.find(id);
        if (record) records.push(record);
        else promptIds.delete(id);
      }
      for (const record of records.sort((a, b) => a.request.createdAt - b.request.createdAt)) this.follow(record);
    } catch (error) {
      failed(error);
    }
  }

  add(record: RequestRecord): void {
    this.needs.promptIds.add(record.request.id);
    this.follow(record);
  }

  /** The agent that a request is shown under, which for a prompt is not the hook that owns it. */
  agentOf(record: RequestRecord): Agent {
    const prompt = promptOf(record);
    return prompt ? this.needs.conversations.agentOf(prompt, record.request.agent) : record.progress.owner;
  }

  /** The plan that this prompt's session put up last. Each comes from a new hook, which cannot know of it. */
  previousPlan({ topic, session }: HostPrompt): string | undefined {
    if (topic !== "plan") return undefined;
    const requests = [...this.recent.values()].map(({ request }) => request);
    return requests.findLast(({ prompt }) => prompt?.topic === topic && prompt.session === session)?.id;
  }

  /** Whether a hook should come to the hub when a tool call or a turn ends. */
  get awaitsHost(): boolean {
    return [...this.recent.values()].some((record) => this.isUnaccounted(record) || awaitsExplanation(record));
  }

  noteChange(record: RequestRecord): void {
    const { id } = record.request;
    if (!this.recent.has(id)) return;
    this.recent.set(id, record);
    if (!record.outcome || this.awaitingRemoval.has(id)) return;
    this.awaitingRemoval.add(id);
    // A warning that was given while the card was open corrects nothing once it has gone unanswered.
    if (statusOf(record) === "withdrawn" && record.progress.report) {
      this.needs.requests.updateEvenIfUnsaved(record, { report: undefined });
    }
    this.needs.clock.at(record.outcome.at + limits.permissionKeptFor, () => this.drop(id));
  }

  /** A hub that is leaving could not delete them when their hour is up, so it does so now. */
  dropSettled(): void {
    for (const id of this.awaitingRemoval) this.drop(id);
  }

  showAgain(): void {
    for (const record of this.recent.values()) this.needs.changed(record);
  }

  /** After an Explain the model takes the card over, so it outlives its hook and is a prompt no longer. */
  handOver({ id }: AskerParams<"handOver">): void {
    const record = this.needs.requests.get(id);
    if (record.progress.handedOver) return;
    if (promptOf(record)?.topic !== "question") throw new InputError("Only a host's question can be handed over.");
    this.needs.requests.update(record, { owner: this.agentOf(record), handedOver: true });
  }

  /** A host's "allow" carries no words, so what the person wrote beside it goes as a message. */
  passOn({ id, text }: AskerParams<"passOn">): void {
    const { requests, mailboxes } = this.needs;
    const record = requests.get(id);
    const agent = this.agentOf(record);
    const prompt = promptOf(record);
    // A subagent gets no messages, and its conversation's agent must not get them in its place.
    if (!prompt || prompt.subagent !== undefined || agent.script || mailboxes.message(agent.id, id)) return;
    mailboxes.write(agent.id, { id, text, attachments: record.outcome?.attachments ?? [] });
  }

  ended(caller: HookCaller, end: PromptEnd): void {
    const { requests } = this.needs;
    const callers = [...this.recent.values()].filter((record) => isFrom(caller, record));
    if (end.what === "call") {
      this.callEnded(callers, end);
      return;
    }
    for (const record of callers.filter((each) => this.isUnaccounted(each))) {
      requests.withdraw(record, { detail: ENDED_IN_TERMINAL });
      // Until the turn ends, a tool that was allowed in the terminal may still be running.
      if (end.what === "turn") this.account(record);
      else this.interrupted.add(record.request.id);
    }
    for (const record of callers.filter(awaitsExplanation)) {
      requests.updateEvenIfUnsaved(record, { thread: continuedThread(record.progress.thread) });
    }
  }

  /** One of a caller's calls has ended. The host says what it was, but not which prompt it had, if any. */
  private callEnded(callers: RequestRecord[], { call, content, allowed }: CallEnd): void {
    const alike = callers.filter((record) => this.isUnaccounted(record) && promptOf(record)?.call === call);
    const identical = alike.filter((record) => promptOf(record)?.content === content);
    const lastAskedAt = callers.at(-1)?.request.createdAt ?? 0;
    const isCurrent = (record: RequestRecord) => !this.isOvertaken(record, lastAskedAt);
    const overtaken = identical.filter((record) => !isCurrent(record));
    // With no identical call under way, the person may have amended one as they allowed it.
    const current = (identical.some(isCurrent) ? identical : alike).filter(isCurrent);
    // Or the model has revised it, and needed no permission this time.
    const isChanged = content !== undefined && current.some((record) => !identical.includes(record));
    const ranUnchanged = current.length === 1 ? RAN : MAY_HAVE_RUN;
    const ran = isChanged ? CHANGED_ONE_RAN : ranUnchanged;
    const ended = this.endLikeliest(current.length > 0 ? current : overtaken, allowed, ran);
    // A lasting permission lets the call run again with no prompt, which would then pass for one of these.
    if (ended && current.length > 0 && !wasAllowedOnce(ended)) for (const record of overtaken) this.account(record);
  }

  /**
   * Calls that run together are asked for together, so one that was settled before a later prompt came is most likely
   * over. One that was allowed here is the exception: it goes on running unless the person interrupts it.
   */
  private isOvertaken(record: RequestRecord, lastAskedAt: number): boolean {
    const { request, outcome } = record;
    if (!outcome || request.createdAt === lastAskedAt || outcome.at > lastAskedAt) return false;
    return !wasAllowed(record) || this.interrupted.has(request.id);
  }

  /** Puts a call's end down to one of these prompts, which it returns, and corrects any answer that it contradicts. */
  private endLikeliest(records: RequestRecord[], allowed: boolean, ran: string): RequestRecord | undefined {
    const [agrees, disagrees] = allowed ? [wasAllowed, wasRefused] : [wasRefused, wasAllowed];
    const likeliest =
      records.find(agrees) ??
      records.find((record) => statusOf(record) === "withdrawn") ??
      records.find(({ outcome }) => !outcome) ??
      records[0];
    if (!likeliest) return undefined;
    this.needs.requests.withdraw(likeliest, { detail: IN_TERMINAL });
    this.account(likeliest);
    if (disagrees(likeliest)) this.overrule(likeliest, allowed ? ran : REFUSED);
    const others = records.filter((other) => other !== likeliest && (wasRefused(other) || !other.outcome));
    for (const other of allowed ? others : []) this.overrule(other, ran);
    return likeliest;
  }

  private account(record: RequestRecord): void {
    this.needs.requests.updateEvenIfUnsaved(record, { callEnded: true });
  }

  private overrule(record: RequestRecord, detail: string): void {
    const { requests, clock } = this.needs;
    if (record.progress.report?.detail === detail) return;
    // The person believes that their answer stood, so pages draw their attention to this.
    const unseen = record.outcome ? true : undefined;
    requests.updateEvenIfUnsaved(record, { report: { status: "overruled", detail, at: clock.now(), unseen } });
  }

  /** A host that hides its own prompt meanwhile cannot overrule the page, and says nothing afterwards. */
  private isUnaccounted(record: RequestRecord): boolean {
    return promptOf(record)?.inTerminal === true && !record.progress.callEnded;
  }

  private follow(record: RequestRecord): void {
    const prompt = promptOf(record);
    this.recent.set(record.request.id, record);
    if (prompt && !record.outcome) this.needs.conversations.join(prompt, record.request.agent);
    this.noteChange(record);
  }

  private drop(id: string): void {
    const { requests, mailboxes, promptIds, failed } = this.needs;
    const record = this.recent.get(id);
    try {
      // A command can hold a secret. Files that were passed on in a message are that message's now.
      if (record?.request.prompt?.topic === "permission") {
        requests.remove(id, mailboxes.message(this.agentOf(record).id, id)?.attachments);
      }
      promptIds.delete(id);
    } catch (error) {
      failed(error);
    }
    this.recent.delete(id);
    this.awaitingRemoval.delete(id);
    this.interrupted.delete(id);
  }
}
