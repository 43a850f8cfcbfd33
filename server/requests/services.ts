import type { HostPrompt } from "../protocol/host-prompt.ts";
import type { AgentView } from "../protocol/page-calls.ts";
import { type Agent, type Mailbox, type RequestRecord, sessionAgent } from "../protocol/records.ts";
import type { Session } from "../protocol/session.ts";
import { Adoptions } from "./adoptions.ts";
import { Agents } from "./agents.ts";
import { AskerService } from "./asker-service.ts";
import type { Clock } from "./clock.ts";
import { Connections } from "./connections.ts";
import { Deliveries } from "./deliveries.ts";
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
import { type PageMemory, type PhoneReach, WindowPolicy } from "./window-policy.ts";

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

export type Services = ReturnType<typeof createServices>;

/** Builds the lifecycle's parts, and says what follows when one of them changes. */
export function createServices(environment: Environment) {
  const { store, clock, isAlive, failed, requestChanged } = environment;

  function showAgent(mailbox: Mailbox | undefined): void {
    const view = mailbox && views.agent(mailbox);
    if (view) environment.agentChanged(view);
  }

  /** Ends each call that has something to return now. A call that waits comes before a wake-up. */
  function reviewCalls(): void {
    waits.review();
    wakeUps.review();
  }

  function onRequestChange(record: RequestRecord): void {
    prompts.noteChange(record);
    reviewCalls();
    windows.notifier.review();
    if (record.request.turn) turns.review();
    requestChanged(record);
  }

  function onAsk(record: RequestRecord, agent: Agent): void {
    const { id, prompt, createdAt } = record.request;
    if (prompt) sessions.refresh();
    if (prompt) prompts.add(record, prompt);
    hookDeliveries.noteAsk(id, agent);
    if (!record.outcome) windows.noteRequest(createdAt);
  }

  function onPresenceChange(agent: Agent): void {
    const isThere = agent.role === "session" ? agents.isPresent(agent) : agents.isAttached(agent.id);
    showAgent(isThere ? mailboxes.open(agent) : mailboxes.close(agent));
    if (isThere) mailboxes.forwardPassedOn();
    for (const record of requests.ownedBy(agent)) requestChanged(record);
  }

  function onAttachmentChange(agent: Agent): void {
    onPresenceChange(agent);
    if (!agents.isAttached(agent.id)) secrets.agentLeft(agent);
    validations.presenceChanged(agent);
  }

  function onSessionChange(session: Session): void {
    prompts.review();
    turns.review();
    wakeUps.review();
    onPresenceChange(agents.ofSession(session.id) ?? sessionAgent(session));
  }

  function onMailboxChange(mailbox: Mailbox): void {
    showAgent(mailbox);
    reviewCalls();
  }

  function onGraceEnd(): void {
    for (const record of requests.active()) requestChanged(record);
    scripts.withdrawAbandoned();
    secrets.deleteStaleFiles();
  }

  const requests = new RequestRepository({
    store,
    clock,
    failed,
    changed: onRequestChange,
    removed: environment.requestRemoved,
  });
  const sessions = new Sessions({ clock, readSessions: environment.readSessions, changed: onSessionChange, failed });
  const agents = new Agents({ sessions, clock, isAlive, changed: onAttachmentChange, graceEnded: onGraceEnd });
  const mailboxes = new Mailboxes({
    store,
    clock,
    failed,
    isPresent: (agent) => agents.isPresent(agent),
    changed: onMailboxChange,
  });
  const prompts = new HostPrompts({ requests, sessions, mailboxes, promptIds: environment.promptIds, clock, failed });
  const scripts = new ScriptRequests({ requests, agents, clock, isAlive, failed });
  const windows = new WindowPolicy(environment);
  const validations = new Validations({ agents, clock });
  const secrets = new Secrets({ requests, agents, files: store.secrets, clock, failed });
  const deliveries: Deliveries = new Deliveries({
    secrets,
    requests,
    mailboxes,
    failed,
    isAwaited: (record) => waits.isAwaited(record),
  });
  const waits = new Waits({
    clock,
    requests,
    windows,
    deliveries,
    canBeWoken: ({ id }) => sessions.find(id)?.canBeWoken === true,
    changed: requestChanged,
  });
  const turns = new Turns({ requests, sessions, notifier: windows.notifier, store, clock, failed });
  const wakeUps = new WakeUps({
    sessions,
    agents,
    deliveries,
    mailboxes,
    failed,
    changed(id) {
      const agent = agents.ofSession(id);
      if (agent) onPresenceChange(agent);
    },
  });
  const views = new PageViews({ requests, agents, sessions, turns, waits, wakeUps });
  const previousPlan = (prompt: HostPrompt) => prompts.previousPlan(prompt);
  const matcher = new RequestMatcher({ requests, agents, waits, deliveries, windows, store, clock, previousPlan });
  const statusList = new StatusList({ requests, agents, mailboxes, deliveries, clock });
  const adoptions = new Adoptions({ requests, agents, mailboxes, windows });
  const hookDeliveries = new HookDeliveries({ agents, mailboxes, deliveries });
  const askers = new AskerService({ requests, agents, statusList, matcher, adoptions, waits, asked: onAsk });
  const reports = new Reports({ requests, agents, adoptions, waits, clock });
  const connections = new Connections({
    requests,
    agents,
    deliveries,
    waits,
    windows,
    released: reviewCalls,
    closed(asker) {
      wakeUps.detach(asker);
      scripts.connectionClosed();
    },
  });
  const people = new PersonService({
    validations,
    secrets,
    requests,
    agents,
    mailboxes,
    windows,
    deliveries,
    waits,
    views,
    store,
    clock,
  });

  for (const { request } of requests.active()) windows.noteRequest(request.createdAt);
  sessions.refresh();
  prompts.restore();
  prompts.review();
  turns.review();
  return {
    secrets,
    sessions,
    turns,
    wakeUps,
    connections,
    reports,
    prompts,
    requests,
    validations,
    agents,
    mailboxes,
    hookDeliveries,
    windows,
    deliveries,
    waits,
    views,
    askers,
    people,
  };
}
