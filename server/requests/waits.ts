import type { HubReply, WaitOptions } from "../protocol/asker-calls.ts";
import { type Agent, askedAt, outstandingExplanation, type Reason, type RequestRecord } from "../protocol/records.ts";
import { plainReply, resultOf } from "../protocol/results.ts";
import type { Clock } from "./clock.ts";
import { type Deliveries, unheardItem } from "./deliveries.ts";
import type { RequestRepository } from "./request-repository.ts";
import type { WindowPolicy } from "./window-policy.ts";

/** One connection from an MCP process, a script or a hook. */
export interface Asker {
  clientPid?: number;
  openWindow(id: string): void;
}

/** A call that the hub may answer later. */
export interface Call {
  asker: Asker;
  /** The request is on disk under this id. */
  accepted(id?: string): void;
  reply(reply: HubReply): void;
  fail(error: unknown): void;
}

interface Wait {
  call: Call;
  options: WaitOptions;
  /** Absent when the call waits for any update. */
  record?: RequestRecord;
  earlierRound?: boolean;
  stops: (() => void)[];
}

interface Parts {
  clock: Clock;
  ledger: RequestRepository;
  attention: WindowPolicy;
  deliveries: Deliveries;
  changed(record: RequestRecord): void;
  lastSignOfPerson(): number;
}

/** The calls that are blocked, and what ends each. */
export class Waits {
  private readonly waits = new Map<Call, Wait>();
  /** How many calls wait on a request, or on any news for the agent with an id. */
  private readonly counts = new Map<RequestRecord | string, number>();

  private readonly startedAt: number;

  constructor(private readonly parts: Parts) {
    this.startedAt = parts.clock.now();
  }

  isAwaited(record: RequestRecord): boolean {
    return this.counts.has(record);
  }

  isListenedFor(record: RequestRecord): boolean {
    return this.counts.has(record) || this.counts.has(record.progress.owner.id);
  }

  start(call: Call, options: WaitOptions, record?: RequestRecord, earlierRound?: boolean): void {
    const { clock } = this.parts;
    const wait: Wait = { call, options, record, earlierRound, stops: [] };
    const due = this.dueReason(wait);
    const outOfTime = options.until !== undefined && options.until <= clock.now();
    if (due || !options.blocks || outOfTime) {
      this.finish(wait, due ?? (options.blocks ? "still_waiting" : "not_waited"));
      return;
    }
    this.waits.set(call, wait);
    if (options.until !== undefined) wait.stops.push(clock.at(options.until, () => this.finish(wait, "still_waiting")));
    this.count(wait, 1);
    const shown = record ?? this.parts.ledger.openOf(options.agent).at(-1);
    if (!shown) return;
    const unwatch = this.show(shown, call, options, (reason) => this.finish({ ...wait, record: shown }, reason));
    if (this.waits.has(call)) wait.stops.push(unwatch);
    else unwatch();
  }

  /** Asks for the request to be put on a screen. */
  show(record: RequestRecord, { asker }: Call, options: WaitOptions, end?: (reason: Reason) => void): () => void {
    return this.parts.attention.watch({
      asker,
      end,
      askedAt: askedAt(record),
      opensWindows: options.opensWindows,
      retry: options.retry ?? false,
      gaveUp: end !== undefined && record.progress.notSeenTold === true,
      launch: () => asker.openWindow(record.request.id),
    });
  }

  /** Ends each wait whose news has come. */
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
      if (wait.record !== record || wait.options.agent.script) continue;
      this.cancel(wait.call);
      wait.call.fail(error);
    }
  }

  private count({ record, options }: Wait, change: number): void {
    const subject = record ?? options.agent.id;
    const count = (this.counts.get(subject) ?? 0) + change;
    if (count > 0) this.counts.set(subject, count);
    else this.counts.delete(subject);
    for (const each of record ? [record] : this.parts.ledger.openOf(options.agent)) this.parts.changed(each);
  }

  /** Only the owner's process takes delivery. Any other agent with the id just reads. */
  private itemFor({ record, options }: Wait) {
    return record?.progress.owner.process === options.agent.process ? unheardItem(record) : undefined;
  }

  private dueReason(wait: Wait): Reason | "news" | undefined {
    const { deliveries } = this.parts;
    const { record, options } = wait;
    if (record?.outcome) return "news";
    const item = this.itemFor(wait);
    if (item && !deliveries.isLeased(item)) return "explanation_requested";
    if (!options.blocks) return undefined;
    if (!record && deliveries.newsFor(options.agent).some((news) => news.item.type !== "message")) return "news";
    return deliveries.messages(options.agent).length > 0 ? "message_waiting" : undefined;
  }

  private finish(wait: Wait, why: Reason | "news"): void {
    const { call, record, options } = wait;
    const reason = why === "news" ? undefined : why;
    const reply = record ? this.replyFor(wait, record, reason) : this.emptyReply(options.agent, reason);
    const full = this.parts.deliveries.withUpdates(reply, options.agent, call.asker);
    // The answer goes out before the pages hear that nobody waits, since a person is watching the first.
    call.reply(full);
    this.cancel(call);
    if (record && reason === "not_seen") this.parts.ledger.note(record, { notSeenTold: true });
  }

  private emptyReply(agent: Agent, reason?: Reason): HubReply {
    const newest = this.parts.ledger.openOf(agent).at(-1);
    const quietFor = this.quietSince(newest ? askedAt(newest) : this.startedAt);
    return { ...plainReply(reason && { status: "pending", reason }), quietFor };
  }

  private quietSince(time: number): number {
    return this.parts.clock.now() - Math.max(time, this.parts.lastSignOfPerson());
  }

  private replyFor(wait: Wait, record: RequestRecord, reason?: Reason): HubReply {
    const { request, outcome, progress } = record;
    const explaining = reason === "explanation_requested" ? outstandingExplanation(progress.thread) : undefined;
    const item = outcome || explaining ? this.itemFor(wait) : undefined;
    if (item) this.parts.deliveries.lease(item, wait.call.asker);
    return {
      result: resultOf(record, reason, explaining),
      kind: request.spec.kind,
      receipt: item ? [item] : [],
      attachments: [...(outcome?.attachments ?? [])],
      unseen: !outcome && (reason === "not_seen" || !this.parts.attention.hasSeen(askedAt(record))),
      quietFor: this.quietSince(askedAt(record)),
      earlierRound: wait.earlierRound,
    };
  }
}
