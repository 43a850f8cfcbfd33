import type { AgentView } from "../protocol/page-calls.ts";
import { type Agent, type Mailbox, type RequestRecord, sessionAgent } from "../protocol/records.ts";
import type { Session } from "../protocol/session.ts";
import { Agents } from "./agents.ts";
import { AskerService } from "./asker-service.ts";
import type { Clock } from "./clock.ts";
import { Connections } from "./connections.ts";
import { Deliveries } from "./deliveries.ts";
import { DesktopNotifier } from "./desktop-notifier.ts";
import { HookDeliveries } from "./hook-deliveries.ts";
import { HostPrompts, type PromptIds } from "./host-prompts.ts";
import { Mailboxes } from "./mailboxes.ts";
import { PageViews } from "./page-views.ts";
import { PersonService } from "./person-service.ts";
import { Reports } from "./reports.ts";
import { RequestMatcher } from "./request-matcher.ts";
import { RequestRepository } from "./request-repository.ts";
import { ScriptRequests } from "./script-requests.ts";
import { Secrets } from "./secrets.ts";
import { Sessions } from "./sessions.ts";
import { StatusList } from "./status-list.ts";
import type { Store } from "./store.ts";
import { Turns } from "./turns.ts";
import { Validations } from "./validations.ts";
import { Waits } from "./waits.ts";
import { WakeUps } from "./wake-ups.ts";
import { WindowPolicy } from "./window-policy.ts";
import { type PageMemory, type PhoneReach, Windows } from "./windows.ts";

/** All that the lifecycle needs from outside. The hub gives it a real disk and clock, and tests give it fake ones. */
export interface Environment {
  store: Store;
  promptIds: PromptIds;
  clock: Clock;
  pageMemory: PageMemory;
  rememberPages(memory: PageMemory): void;
  pausedUntil: number;
  readSessions(): Session[];
  phones?: PhoneReach;
  isAlive(pid: number): boolean;
  requestChanged(record: RequestRecord): void;
  requestRemoved(id: string): void;
  agentChanged(view: AgentView): void;
  failed(error: unknown): void;
}

/** Each part of the lifecycle names what it uses of the rest, and can reach nothing else. */
export type Needs<Name extends keyof Services> = Pick<Services, Name>;

/** The lifecycle's parts, and what follows when one of them changes. */
export class Services {
  readonly store: Store;
  readonly clock: Clock;
  readonly failed: Environment["failed"];
  readonly startedAt: number;

  // These read the disk or set a timer when they are made, so the constructor makes them once it has those.
  readonly requests: RequestRepository;
  readonly sessions: Sessions;
  readonly agents: Agents;
  readonly mailboxes: Mailboxes;
  readonly scripts: ScriptRequests;
  readonly secrets: Secrets;
  readonly windows: Windows;
  readonly windowPolicy: WindowPolicy;
  readonly desktopNotifier: DesktopNotifier;

  readonly askers: AskerService = new AskerService(this);
  readonly connections: Connections = new Connections(this);
  readonly deliveries: Deliveries = new Deliveries(this);
  readonly hookDeliveries: HookDeliveries = new HookDeliveries(this);
  readonly matcher: RequestMatcher = new RequestMatcher(this);
  readonly people: PersonService = new PersonService(this);
  readonly prompts: HostPrompts = new HostPrompts(this);
  readonly reports: Reports = new Reports(this);
  readonly statusList: StatusList = new StatusList(this);
  readonly turns: Turns = new Turns(this);
  readonly validations: Validations = new Validations(this);
  readonly views: PageViews = new PageViews(this);
  readonly waits: Waits = new Waits(this);
  readonly wakeUps: WakeUps = new WakeUps(this);

  constructor(readonly environment: Environment) {
    this.store = environment.store;
    this.clock = environment.clock;
    this.failed = environment.failed;
    this.startedAt = this.clock.now();
    this.requests = new RequestRepository(this);
    this.sessions = new Sessions(this);
    this.agents = new Agents(this);
    this.mailboxes = new Mailboxes(this);
    this.scripts = new ScriptRequests(this);
    this.secrets = new Secrets(this);
    this.windows = new Windows(this);
    this.windowPolicy = new WindowPolicy(this);
    this.desktopNotifier = new DesktopNotifier(this);

    for (const { request } of this.requests.active()) this.windows.noteRequest(request.createdAt);
    this.sessions.refresh();
    this.prompts.restore();
    this.prompts.review();
    this.turns.review();
  }

  /** Ends each call that has something to return now. A call that waits comes before a wake-up. */
  reviewCalls(): void {
    this.waits.review();
    this.wakeUps.review();
  }

  /** The agent has put this request, which may be one that was there already. */
  onAsk(record: RequestRecord, agent: Agent): void {
    const { id, prompt, createdAt } = record.request;
    if (prompt) {
      this.sessions.refresh();
      this.prompts.add(record, prompt);
    }
    this.hookDeliveries.noteAsk(id, agent);
    if (!record.outcome) this.windows.noteRequest(createdAt);
  }

  onRequestChange(record: RequestRecord): void {
    this.prompts.noteChange(record);
    this.reviewCalls();
    this.desktopNotifier.review();
    if (record.request.turn) this.turns.review();
    this.environment.requestChanged(record);
  }

  onMailboxChange(mailbox: Mailbox): void {
    this.showAgent(mailbox);
    this.reviewCalls();
  }

  /** Whether the agent is there, or can be woken, may have changed. */
  onPresenceChange(agent: Agent): void {
    const { agents, mailboxes } = this;
    const isThere = agent.role === "session" ? agents.isPresent(agent) : agents.isAttached(agent.id);
    this.showAgent(isThere ? mailboxes.open(agent) : mailboxes.close(agent));
    if (isThere) mailboxes.forwardPassedOn();
    for (const record of this.requests.ownedBy(agent)) this.environment.requestChanged(record);
  }

  /** The agent has attached, moved to another project, or left. */
  onAttachmentChange(agent: Agent): void {
    this.onPresenceChange(agent);
    if (!this.agents.isAttached(agent.id)) this.secrets.agentLeft(agent);
    this.validations.presenceChanged(agent);
  }

  /** The session has appeared, changed or ended. */
  onSessionChange(session: Session): void {
    this.prompts.review();
    this.turns.review();
    this.wakeUps.review();
    this.onPresenceChange(this.agents.ofSession(session.id) ?? sessionAgent(session));
  }

  /** Askers have had the time to find this new hub, so those that have not attached are gone. */
  onGraceEnd(): void {
    for (const record of this.requests.active()) this.environment.requestChanged(record);
    this.scripts.withdrawAbandoned();
    this.secrets.deleteStaleFiles();
  }

  private showAgent(mailbox: Mailbox): void {
    const view = this.views.agent(mailbox);
    if (view) this.environment.agentChanged(view);
  }
}
