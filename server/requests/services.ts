import type { AgentView } from "../protocol/page-calls.ts";
import type { Agent, Mailbox, RequestRecord } from "../protocol/records.ts";
import { Agents } from "./agents.ts";
import { AskerService } from "./asker-service.ts";
import type { Clock } from "./clock.ts";
import { Conversations } from "./conversations.ts";
import { Deliveries } from "./deliveries.ts";
import { HookSessions } from "./hook-sessions.ts";
import { HostPrompts, type PromptIds } from "./host-prompts.ts";
import { Inbox } from "./inbox.ts";
import { Mailboxes } from "./mailboxes.ts";
import { PageViews } from "./page-views.ts";
import { PersonService } from "./person-service.ts";
import { RequestMatcher } from "./request-matcher.ts";
import { RequestRepository } from "./request-repository.ts";
import { ScriptRequests } from "./script-requests.ts";
import { Secrets } from "./secrets.ts";
import type { Store } from "./store.ts";
import { Validations } from "./validations.ts";
import { Waits } from "./waits.ts";
import { type PageMemory, type PhoneReach, WindowPolicy } from "./window-policy.ts";

/** All that the lifecycle needs from outside. The hub gives it a real disk and clock, and tests give it fake ones. */
export interface Environment {
  store: Store;
  promptIds: PromptIds;
  clock: Clock;
  pageMemory: PageMemory;
  rememberPages(memory: PageMemory): void;
  pausedUntil: number;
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

  function showAgent(mailbox: Mailbox): void {
    if (!mailbox.agent.script) environment.agentChanged(views.agent(mailbox));
  }

  function onRequestChange(record: RequestRecord): void {
    prompts.noteChange(record);
    waits.review();
    windows.notifier.review();
    requestChanged(record);
  }

  function onPresenceChange(agent: Agent): void {
    showAgent(agents.isAttached(agent.id) ? mailboxes.open(agent) : mailboxes.close(agent));
    for (const record of requests.ownedBy(agent)) requestChanged(record);
    if (!agent.placeholder && !agent.script) conversations.mergeKnown();
    if (!agents.isAttached(agent.id)) secrets.agentLeft(agent);
    validations.presenceChanged(agent);
  }

  function onMailboxChange(mailbox: Mailbox): void {
    showAgent(mailbox);
    waits.review();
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
  const agents = new Agents({ clock, isAlive, changed: onPresenceChange, graceEnded: onGraceEnd });
  const mailboxes = new Mailboxes({ store, clock, changed: onMailboxChange });
  const hookSessions = new HookSessions({ agents, mailboxes });
  const conversations: Conversations = new Conversations({
    requests,
    agents,
    mailboxes,
    hookSessions,
    clock,
    isAlive,
    isDelivering: (agent) => deliveries.isDeliveringMessage(agent),
    merged: () => prompts.showAgain(),
  });
  const prompts = new HostPrompts({
    requests,
    conversations,
    mailboxes,
    promptIds: environment.promptIds,
    clock,
    failed,
    changed: requestChanged,
  });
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
  const waits = new Waits({ clock, requests, windows, deliveries, changed: requestChanged });
  const views = new PageViews({ agents, waits, prompts });
  const matcher = new RequestMatcher({ requests, agents, waits, deliveries, windows, store, clock });
  const inbox = new Inbox({ requests, agents, mailboxes, deliveries, clock });
  const askers = new AskerService({
    conversations,
    mailboxes,
    inbox,
    prompts,
    requests,
    agents,
    hookSessions,
    scripts,
    matcher,
    windows,
    deliveries,
    waits,
    clock,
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
    store,
    clock,
  });

  for (const { request } of requests.active()) windows.noteRequest(request.createdAt);
  conversations.restore();
  prompts.restore();
  return {
    secrets,
    conversations,
    prompts,
    requests,
    validations,
    agents,
    mailboxes,
    hookSessions,
    windows,
    deliveries,
    waits,
    views,
    askers,
    people,
  };
}
