import type { AskerParams } from "../protocol/asker-calls.ts";
import { InputError } from "../protocol/errors.ts";
import type { HostPrompt } from "../protocol/host-prompt.ts";
import { limits, SECOND } from "../protocol/limits.ts";
import type { Overruling } from "../protocol/reasons.ts";
import { agentOf, promptOf, type RequestRecord, statusOf } from "../protocol/records.ts";
import { continuedThread, owesExplanation } from "./explanations.ts";
import type { Needs } from "./services.ts";

/** A host that still shows its prompt this long after an allow has not taken it. */
const TAKEN_WITHIN = 2 * SECOND;

/** A stored set of the prompts that a new hub must follow, settled ones too. */
export interface PromptIds {
  values(): Iterable<string>;
  add(id: string): unknown;
  delete(id: string): unknown;
}

const wasAllowed = (record: RequestRecord) => ["approved", "answered"].includes(statusOf(record));
const wasRefused = (record: RequestRecord) => ["rejected", "skipped"].includes(statusOf(record));

/** The terminal shows this prompt too, and the host has not said yet how its tool call ended. */
const awaitsCallEnd = (record: RequestRecord) => promptOf(record)?.inTerminal === true && !record.progress.callEnded;

/** Follows each of a host's own prompts from its card to the end of its tool call. */
export class HostPrompts {
  /** The prompts that are open or were settled in the last hour, oldest first. */
  private readonly recent = new Map<string, RequestRecord>();
  private readonly awaitingRemoval = new Set<string>();

  constructor(
    private readonly needs: Needs<"requests" | "sessions" | "mailboxes" | "clock" | "failed" | "environment">,
  ) {}

  /** Takes up the prompts of the hub before this one. */
  restore(): void {
    const { requests, failed } = this.needs;
    const { promptIds } = this.needs.environment;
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

  add(record: RequestRecord, prompt: HostPrompt): void {
    if (this.recent.has(record.request.id)) return;
    this.needs.environment.promptIds.add(record.request.id);
    // The model is trying a refused call again, so the next end of such a call says nothing about the refusal.
    for (const earlier of this.awaiting(prompt)) if (earlier.outcome && !wasAllowed(earlier)) this.noteEnd(earlier);
    this.follow(record);
  }

  /** The plan that this prompt's session put up last. Each comes from a new hook, which cannot know of it. */
  previousPlan({ topic, session }: HostPrompt): string | undefined {
    if (topic !== "plan") return undefined;
    const requests = [...this.recent.values()].map(({ request }) => request);
    return requests.findLast(({ prompt }) => prompt?.topic === topic && prompt.session === session)?.id;
  }

  /** Whether a hook should come to the hub when a tool call ends. */
  get awaitsHost(): boolean {
    return [...this.recent.values()].some(awaitsCallEnd);
  }

  noteChange(record: RequestRecord): void {
    const { clock } = this.needs;
    const { id } = record.request;
    if (!this.recent.has(id)) return;
    this.recent.set(id, record);
    if (!record.outcome || this.awaitingRemoval.has(id)) return;
    this.awaitingRemoval.add(id);
    clock.at(record.outcome.at + limits.permissionKeptFor, () => this.drop(id));
    if (wasAllowed(record)) clock.at(record.outcome.at + TAKEN_WITHIN, () => this.checkTaken(record));
  }

  /** A hub that is leaving could not delete the settled permissions when their hour is up, so it does so now. */
  dropSettled(): void {
    for (const id of this.awaitingRemoval) this.drop(id);
  }

  /** After an Explain the model takes the card over, so it outlives its hook and is a prompt no longer. */
  handOver({ id }: AskerParams<"handOver">): void {
    const record = this.needs.requests.get(id);
    if (record.progress.handedOver) return;
    if (promptOf(record)?.topic !== "question") throw new InputError("Only a host's question can be handed over.");
    this.needs.requests.update(record, { owner: agentOf(record), handedOver: true });
  }

  /** A host's "allow" carries no words, so what the person wrote beside it goes as a message. */
  passOn({ id, text }: AskerParams<"passOn">): void {
    const { requests, mailboxes } = this.needs;
    const record = requests.get(id);
    const agent = agentOf(record);
    const prompt = promptOf(record);
    // A subagent gets no messages, and its session must not get them in its place.
    if (!prompt?.reachesModel || prompt.subagent !== undefined || mailboxes.message(agent.id, id)) return;
    mailboxes.add(agent, { id, text, attachments: record.outcome?.attachments ?? [] });
  }

  /** A tool call has ended. Its card goes if it is still up, and an answer that went the other way is corrected. */
  callEnded({ caller, call, end }: AskerParams<"callEnded">): void {
    const candidates = this.awaiting({ ...caller, call });
    const contradicts = end === "refused" ? wasAllowed : wasRefused;
    // Several prompts can be for identical calls. One whose answer agrees with how the call ended is preferred.
    const record = candidates.find((each) => !contradicts(each)) ?? candidates[0];
    if (!record) return;
    this.needs.requests.withdraw(record, { why: "answered_in_terminal" });
    this.noteEnd(record);
    if (end === "reply_failed") this.overrule(record, "not_taken");
    else if (end !== "as_answered" && contradicts(record)) this.overrule(record, "terminal_first");
  }

  /** Ends the prompts of turns that are over, and closes any Explain on them that the model has ignored. */
  review(): void {
    const { requests, sessions } = this.needs;
    for (const record of this.recent.values()) {
      const session = sessions.find(agentOf(record).id);
      if (session && session.at <= record.request.createdAt) continue;
      if (record.progress.handedOver && owesExplanation(record) && session?.state !== "working") {
        requests.updateEvenIfUnsaved(record, { thread: continuedThread(record.progress.thread) });
      }
      if (!awaitsCallEnd(record)) continue;
      requests.withdraw(record, { why: session ? "ended_in_terminal" : "session_ended" });
      this.noteEnd(record);
    }
  }

  private awaiting({ session, subagent, call }: Pick<HostPrompt, "subagent" | "call"> & { session?: string }) {
    return [...this.recent.values()].filter((record) => {
      const { prompt } = record.request;
      return (
        awaitsCallEnd(record) && prompt?.call === call && prompt.session === session && prompt.subagent === subagent
      );
    });
  }

  /** A rule of the host's can outrank a hook's allow. The host then goes on showing the prompt that it showed before. */
  private checkTaken(record: RequestRecord): void {
    const { sessions } = this.needs;
    sessions.refresh();
    const { id } = agentOf(record);
    const askingSince = sessions.find(id)?.askingSince ?? Infinity;
    const hasOtherPrompt = [...this.recent.values()].some(
      (other) => agentOf(other).id === id && (!other.outcome || other.request.createdAt > record.request.createdAt),
    );
    const isStillAsking = askingSince <= (record.outcome?.at ?? 0);
    if (awaitsCallEnd(record) && isStillAsking && !hasOtherPrompt) this.overrule(record, "not_taken");
  }

  private noteEnd(record: RequestRecord): void {
    this.needs.requests.updateEvenIfUnsaved(record, { callEnded: true });
  }

  /** The person believes that their answer stood, so pages draw their attention to this. */
  private overrule(record: RequestRecord, why: Overruling): void {
    const { requests, clock } = this.needs;
    requests.updateEvenIfUnsaved(record, { report: { status: "overruled", why, at: clock.now(), unseen: true } });
  }

  private follow(record: RequestRecord): void {
    this.recent.set(record.request.id, record);
    this.noteChange(record);
  }

  private drop(id: string): void {
    const { requests, mailboxes, environment, failed } = this.needs;
    const record = this.recent.get(id);
    try {
      // A command can hold a secret. Files that were passed on in a message are that message's now.
      if (record?.request.prompt?.topic === "permission") {
        requests.remove(id, mailboxes.message(agentOf(record).id, id)?.attachments);
      }
      environment.promptIds.delete(id);
    } catch (error) {
      failed(error);
    }
    this.recent.delete(id);
    this.awaitingRemoval.delete(id);
  }
}
