import { kindOf, titleOf } from "../protocol/kinds/index.ts";
import { SECOND } from "../protocol/limits.ts";
import type { AgentView, Summary } from "../protocol/page-calls.ts";
import { type Agent, type Mailbox, type RequestRecord, statusOf } from "../protocol/records.ts";
import type { Clock } from "./clock.ts";
import { Deliveries, unheardItem } from "./deliveries.ts";
import { RequestRepository } from "./request-repository.ts";
import { Roster } from "./roster.ts";
import type { Store } from "./store.ts";
import { Waits } from "./waits.ts";
import { type PageMemory, WindowPolicy } from "./window-policy.ts";

/** Askers need this long to find a restarted hub. Until then, a living process counts as present. */
const REATTACH_GRACE = 3 * SECOND;
const SCRIPT_GRACE = 15 * SECOND;

export interface Surroundings {
  store: Store;
  clock: Clock;
  pageMemory: PageMemory;
  rememberPages(memory: PageMemory): void;
  isAlive(pid: number): boolean;
  requestChanged(record: RequestRecord): void;
  agentChanged(view: AgentView): void;
  failed(error: unknown): void;
}

/** The lifecycle's parts, wired together. Askers act on it through asker-actions.ts, people through person-actions.ts. */
export class Desk {
  readonly store: Store;
  readonly clock: Clock;
  readonly ledger: RequestRepository;
  readonly roster: Roster;
  readonly attention: WindowPolicy;
  readonly deliveries: Deliveries;
  readonly waits: Waits;
  lastSignOfPerson = 0;
  private inGrace = true;
  /** Processes that have found this hub already. If one is not attached, it has left. */
  private readonly metInGrace = new Set<string>();

  constructor(private readonly world: Surroundings) {
    const { store, clock } = world;
    this.store = store;
    this.clock = clock;
    this.ledger = new RequestRepository(store, clock, (record) => this.requestChanged(record), world.failed);
    this.roster = new Roster(store, clock, (mailbox, presence) => this.agentChanged(mailbox, presence));
    this.attention = new WindowPolicy(clock, world.pageMemory, world.rememberPages);
    this.deliveries = new Deliveries(this.ledger, this.roster, (record) => this.waits.isAwaited(record));
    this.waits = new Waits({
      clock,
      ledger: this.ledger,
      attention: this.attention,
      deliveries: this.deliveries,
      changed: world.requestChanged,
      lastSignOfPerson: () => this.lastSignOfPerson,
    });
    for (const { request } of this.ledger.active()) this.attention.noteRequest(request.createdAt);
    clock.at(clock.now() + REATTACH_GRACE, () => {
      this.inGrace = false;
      for (const record of this.ledger.active()) world.requestChanged(record);
      this.withdrawFromScripts();
    });
    // A script that `popask stop` ended may live on in its host process.
    clock.at(clock.now() + SCRIPT_GRACE, () => this.withdrawFromScripts({ evenIfAlive: true }));
  }

  isPresent(agent: Agent): boolean {
    if (this.roster.isAttached(agent.id)) return true;
    return (
      this.inGrace &&
      !this.metInGrace.has(agent.process) &&
      this.world.isAlive(agent.pid) &&
      !this.roster.isPidReused(agent)
    );
  }

  isClaimed(record: RequestRecord): boolean {
    return this.waits.isAwaited(record) || this.deliveries.isLeased(unheardItem(record));
  }

  summary(record: RequestRecord): Summary {
    const { request, progress, outcome } = record;
    const thread = progress.thread.map(({ told, closed, text }) => `${told ? 1 : 0}${closed ? 1 : 0}${text ? 1 : 0}`);
    return {
      id: request.id,
      kind: request.spec.kind,
      title: titleOf(request.spec),
      agent: { ...progress.owner, project: request.agent.project },
      createdAt: request.createdAt,
      expiresAt: request.expiresAt,
      status: statusOf(record),
      awaited: this.waits.isListenedFor(record),
      agentPresent: this.isPresent(progress.owner),
      delivered: progress.deliveredAt !== undefined,
      continues: Boolean(outcome && kindOf(request.spec).continues?.(outcome)),
      replacedBy: outcome?.replacedBy,
      revision: [statusOf(record), progress.report?.at, ...thread].join(),
    };
  }

  agentView({ agent, messages }: Mailbox): AgentView {
    return { agent, messages, present: this.roster.isAttached(agent.id) };
  }

  requestChanged(record: RequestRecord): void {
    this.waits.review();
    this.world.requestChanged(record);
  }

  private agentChanged(mailbox: Mailbox, presence: boolean): void {
    if (presence && this.inGrace) this.metInGrace.add(mailbox.agent.process);
    if (!mailbox.agent.script) this.world.agentChanged(this.agentView(mailbox));
    if (!presence) this.waits.review();
    const own = presence ? this.ledger.active().filter(({ progress }) => progress.owner.id === mailbox.agent.id) : [];
    for (const record of own) this.world.requestChanged(record);
  }

  /** A script never comes back for its answer, so its request ends with it. */
  withdrawFromScripts({ evenIfAlive = false } = {}): void {
    for (const record of this.ledger.active()) {
      const { owner } = record.progress;
      if (!owner.script || this.isPresent(owner) || (!evenIfAlive && this.world.isAlive(owner.pid))) continue;
      try {
        this.ledger.withdraw(record, { detail: "The script has ended." });
      } catch (error) {
        this.world.failed(error);
      }
    }
  }
}
