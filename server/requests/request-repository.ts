import { NotFoundError } from "../protocol/errors.ts";
import { SECOND } from "../protocol/limits.ts";
import {
  type Agent,
  type Attachment,
  ID_PATTERN,
  type Outcome,
  type Progress,
  promptOf,
  type RequestRecord,
  type StoredRequest,
} from "../protocol/records.ts";
import { Alarm } from "./clock.ts";
import { owns } from "./ownership.ts";
import type { Needs } from "./services.ts";

const TRY_AGAIN_AFTER = 5 * SECOND;

/** The requests and their outcomes. Each change is on disk before anyone hears of it. */
export class RequestRepository {
  private readonly records = new Map<string, RequestRecord>();
  private readonly expiry: Alarm;

  constructor(private readonly needs: Needs<"store" | "clock" | "failed" | "environment" | "onRequestChange">) {
    this.expiry = new Alarm(needs.clock, () => this.expireOverdue());
    const active = needs.store.activeIds().flatMap((id) => this.readActive(id) ?? []);
    for (const record of active.sort((a, b) => a.request.createdAt - b.request.createdAt)) this.track(record);
  }

  /** Open requests, and settled ones that their agent has not heard, oldest first. */
  active(): RequestRecord[] {
    return [...this.records.values()];
  }

  ownedBy(agent: Agent): RequestRecord[] {
    return this.active().filter((record) => owns(agent, record));
  }

  /** What the agent has asked and is still open. The card of a stopped turn asks nothing. */
  openOf(agent: Agent): RequestRecord[] {
    return this.ownedBy(agent).filter(({ request, outcome }) => !outcome && !request.turn);
  }

  find(id: string): RequestRecord | undefined {
    if (!ID_PATTERN.test(id)) return undefined;
    const record = this.records.get(id) ?? this.load(id);
    // A timer can be late, as after sleep, so expiry is checked at each use too.
    if (record) this.expireIfOverdue(record);
    return record;
  }

  get(id: string, field = "id"): RequestRecord {
    const record = this.find(id);
    if (!record) throw new NotFoundError(`${field} names no request: ${JSON.stringify(id.slice(0, 80))}.`);
    return record;
  }

  add(request: StoredRequest): RequestRecord {
    this.needs.store.create(request);
    const record = { request, progress: { owner: request.agent, thread: [] } };
    this.track(record);
    return record;
  }

  /** Does nothing to a request that is settled already: the first outcome wins. */
  settle(
    record: RequestRecord,
    outcome: Omit<Outcome, "at">,
    { at = this.needs.clock.now(), evenIfUnsaved = false } = {},
  ): void {
    if (record.outcome) return;
    try {
      record.outcome = this.needs.store.settle(record.request.id, { ...outcome, at });
    } catch (error) {
      if (!evenIfUnsaved) throw error;
      this.needs.failed(error);
      record.outcome = { ...outcome, at };
    }
    this.needs.onRequestChange(record);
  }

  /** Settles a request in a way that nobody needs to be told of later. */
  withdraw(record: RequestRecord, reason: Pick<Outcome, "why" | "detail" | "replacedBy">): void {
    if (record.outcome) return;
    // A full disk must not keep a host's prompt from going back to its terminal.
    this.settle(record, { status: "withdrawn", ...reason }, { evenIfUnsaved: promptOf(record) !== undefined });
    this.markDelivered(record);
  }

  update(record: RequestRecord, change: Partial<Progress>): void {
    const progress = { ...record.progress, ...change };
    this.needs.store.saveProgress(record.request.id, progress);
    record.progress = progress;
    this.needs.onRequestChange(record);
  }

  /** For what has happened whether or not the disk takes it. */
  updateEvenIfUnsaved(record: RequestRecord, change: Partial<Progress>): void {
    try {
      this.update(record, change);
    } catch (error) {
      this.needs.failed(error);
      record.progress = { ...record.progress, ...change };
      this.needs.onRequestChange(record);
    }
  }

  markDelivered(record: RequestRecord): void {
    if (!record.outcome || record.progress.deliveredAt !== undefined) return;
    this.updateEvenIfUnsaved(record, { deliveredAt: this.needs.clock.now() });
    this.forget(record.request.id);
    this.needs.store.retire(record.request.id);
  }

  markDoubted(record: RequestRecord): void {
    if (!record.outcome) return;
    this.track(record);
    this.needs.store.markActive(record.request.id);
    this.updateEvenIfUnsaved(record, { deliveredAt: undefined, mayRepeat: true });
  }

  remove(id: string, kept?: Attachment[]): void {
    this.needs.store.remove(id, kept);
    this.forget(id);
    this.needs.environment.requestRemoved(id);
  }

  forget(id: string): void {
    this.records.delete(id);
  }

  /** A file that is busy, as under a virus scanner, is tried again later. */
  private readActive(id: string): RequestRecord | undefined {
    const { store, clock, failed } = this.needs;
    try {
      return store.readActive(id);
    } catch (error) {
      failed(error);
      clock.at(clock.now() + TRY_AGAIN_AFTER, () => {
        const record = this.records.has(id) ? undefined : this.readActive(id);
        if (record) this.trackLate(record);
      });
      return undefined;
    }
  }

  private load(id: string): RequestRecord | undefined {
    const record = this.needs.store.read(id);
    // Calls that wait on a request must all hold the same record.
    if (record && record.progress.deliveredAt === undefined) this.trackLate(record);
    return record;
  }

  private trackLate(record: RequestRecord): void {
    this.track(record);
    this.needs.onRequestChange(record);
  }

  private track(record: RequestRecord): void {
    this.records.set(record.request.id, record);
    if (!record.outcome) this.expiry.ringBy(record.request.expiresAt);
  }

  private expireIfOverdue(record: RequestRecord): void {
    const { expiresAt } = record.request;
    if (expiresAt <= this.needs.clock.now()) this.settle(record, { status: "expired" }, { at: expiresAt });
  }

  expireOverdue(): void {
    for (const record of this.records.values()) {
      try {
        this.expireIfOverdue(record);
        if (!record.outcome) this.expiry.ringBy(record.request.expiresAt);
      } catch (error) {
        this.needs.failed(error);
        this.expiry.ringBy(this.needs.clock.now() + TRY_AGAIN_AFTER);
      }
    }
  }
}
