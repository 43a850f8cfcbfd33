import type { HubReply, WaitOptions } from "../protocol/asker-calls.ts";
import { MINUTE } from "../protocol/limits.ts";
import { type Agent, askedAt, outstandingExplanation, type Reason, type RequestRecord } from "../protocol/records.ts";
import { joinNotes, plainReply, type Result, resultOf } from "../protocol/results.ts";
import { roleOf } from "../protocol/roles.ts";
import type { Validation } from "../protocol/validation.ts";
import { owns } from "./ownership.ts";
import type { Needs } from "./services.ts";
import type { Desktop } from "./window-gate.ts";
import type { ShowOptions } from "./window-policy.ts";

/** An agent that can be woken is told to end its turn once its question has waited this long. */
const POLL_FOR = 3 * MINUTE;

/** One connection from an MCP process, a script or a hook. */
export interface Asker {
  hostPid?: number;
  /** Absent where a setting turns windows off. */
  desktop?: Desktop;
  hasLeft?: boolean;
  openWindow(id: string): void;
  validate(validation: Validation): void;
}

/** A call that the hub may answer later. */
export interface Call {
  asker: Asker;
  /** The request is on disk under this id. */
  accepted(id?: string): void;
  reply(reply: HubReply): void;
  fail(error: unknown): void;
}

/** What a reply says beside the request's own result. */
export type Remarks = Pick<HubReply, "earlierRound"> & Pick<Result, "note" | "reported">;

interface Wait {
  call: Call;
  options: WaitOptions;
  /** Absent when the call waits for any update. */
  record?: RequestRecord;
  remarks: Remarks;
  stops: (() => void)[];
}

/** The calls that are blocked, and what ends each. */
export class Waits {
  private readonly waits = new Map<Call, Wait>();
  /** How many calls wait on a request, or on any update for the agent with an id. */
  private readonly counts = new Map<RequestRecord | string, number>();

  constructor(
    private readonly needs: Needs<
      "requests" | "sessions" | "deliveries" | "windows" | "windowPolicy" | "clock" | "startedAt" | "environment"
    >,
  ) {}

  isAwaited(record: RequestRecord): boolean {
    return this.counts.has(record);
  }

  isListenedFor(record: RequestRecord): boolean {
    return this.counts.has(record) || this.counts.has(record.progress.owner.id);
  }

  start(call: Call, options: WaitOptions, record?: RequestRecord, remarks: Remarks = {}): void {
    const { requests, windowPolicy, clock } = this.needs;
    const wait: Wait = { call, options, record, remarks, stops: [] };
    const due = this.dueReason(wait);
    const outOfTime = options.until !== undefined && options.until <= clock.now();
    if (due || !options.blocks || outOfTime) {
      this.finish(wait, due ?? (options.blocks ? "still_waiting" : "not_waited"));
      return;
    }
    this.waits.set(call, wait);
    if (options.until !== undefined) wait.stops.push(clock.at(options.until, () => this.finish(wait, "still_waiting")));
    this.count(wait, 1);
    const shown = record ?? requests.openOf(options.agent).at(-1);
    if (!shown) return;
    const end = (reason: Reason) => this.finish({ ...wait, record: shown }, reason);
    const unwatch = windowPolicy.show(shown, call.asker, options, end);
    if (this.waits.has(call)) wait.stops.push(unwatch);
    else unwatch();
  }

  /** Puts a request on a screen though its call has returned. */
  showUnawaited(record: RequestRecord, asker: Asker, options: ShowOptions = { opensWindows: true }): void {
    this.needs.environment.requestChanged(record);
    this.needs.windowPolicy.show(record, asker, options);
  }

  /** For a call that does not wait. Its result still carries the agent's updates. */
  replyNow(call: Call, agent: Agent, result: Result): void {
    call.reply(this.needs.deliveries.withUpdates(plainReply(result), agent, call.asker));
  }

  /** Ends each wait that has something to return. */
  review(): void {
    for (const wait of this.waits.values()) {
      const due = this.dueReason(wait);
      if (due) this.finish(wait, due);
    }
  }

  cancel(call: Call): void {
    const wait = this.waits.get(call);
    if (!wait) return;
    this.waits.delete(call);
    for (const stop of wait.stops) stop();
    this.count(wait, -1);
  }

  cancelAll(asker: Asker): void {
    for (const call of this.waits.keys()) if (call.asker === asker) this.cancel(call);
  }

  failAll(record: RequestRecord, error: unknown): void {
    for (const wait of this.waits.values()) {
      // A script cannot come back for the answer, so it goes on waiting while the person tries again.
      if (wait.record !== record || !roleOf(wait.options.agent).comesBack) continue;
      this.cancel(wait.call);
      wait.call.fail(error);
    }
  }

  private count({ record, options }: Wait, change: number): void {
    const subject = record ?? options.agent.id;
    const count = (this.counts.get(subject) ?? 0) + change;
    if (count > 0) this.counts.set(subject, count);
    else this.counts.delete(subject);
    const { requests, environment } = this.needs;
    for (const each of record ? [record] : requests.openOf(options.agent)) environment.requestChanged(each);
  }

  private itemFor({ record, options }: Wait) {
    return record && this.needs.deliveries.itemFor(options.agent, record);
  }

  private dueReason(wait: Wait): Reason | "ready" | undefined {
    const { deliveries } = this.needs;
    const { record, options } = wait;
    if (record?.outcome) return "ready";
    const item = this.itemFor(wait);
    if (item && !deliveries.isLeased(item)) return "explanation_requested";
    if (!options.blocks) return undefined;
    if (!record && deliveries.pendingFor(options.agent).some((pending) => pending.item.type !== "message"))
      return "ready";
    return deliveries.messages(options.agent).length > 0 ? "message_waiting" : undefined;
  }

  private finish(wait: Wait, why: Reason | "ready"): void {
    const { call, record, options } = wait;
    const reason = why === "ready" ? undefined : why;
    const reply = record ? this.replyFor(wait, record, reason) : this.emptyReply(options.agent, reason);
    const full = this.needs.deliveries.withUpdates(reply, options.agent, call.asker);
    // The answer goes out before the pages hear that nobody waits, since a person is watching the first.
    call.reply(full);
    this.cancel(call);
    if (record && reason === "not_seen") this.needs.requests.updateEvenIfUnsaved(record, { notSeenTold: true });
  }

  private emptyReply(agent: Agent, reason?: Reason): HubReply {
    const newest = this.needs.requests.openOf(agent).at(-1);
    const quietFor = this.quietSince(newest ? askedAt(newest) : this.needs.startedAt);
    return { ...plainReply(reason && { status: "pending", reason }), quietFor, willWake: this.willWake(agent, newest) };
  }

  private willWake(agent: Agent, record?: RequestRecord): boolean {
    const { clock, sessions } = this.needs;
    if (!record || !owns(agent, record)) return false;
    return clock.now() - record.request.createdAt >= POLL_FOR && sessions.find(agent.id)?.canBeWoken === true;
  }

  private quietSince(time: number): number {
    return this.needs.clock.now() - Math.max(time, this.needs.windows.lastSignOfPerson);
  }

  private replyFor(wait: Wait, record: RequestRecord, reason?: Reason): HubReply {
    const { request, outcome, progress } = record;
    const explaining = reason === "explanation_requested" ? outstandingExplanation(progress.thread) : undefined;
    const item = outcome || explaining ? this.itemFor(wait) : undefined;
    if (item) this.needs.deliveries.lease(item, wait.call.asker);
    const { earlierRound, reported, note } = wait.remarks;
    const result = resultOf(record, reason, explaining);
    return {
      result: { ...result, reported, note: joinNotes(note, result.note) },
      kind: request.spec.kind,
      receipt: item ? [item] : [],
      attachments: [...(outcome?.attachments ?? [])],
      unseen: !outcome && (reason === "not_seen" || !this.needs.windows.wasShownAnywhere(askedAt(record))),
      quietFor: this.quietSince(askedAt(record)),
      willWake: this.willWake(wait.options.agent, record),
      earlierRound,
      hostChoices: outcome?.hostChoices,
    };
  }
}
