import { type Agent, promptOf, type RequestRecord } from "../protocol/records.ts";
import { roleOf } from "../protocol/roles.ts";
import type { Agents } from "./agents.ts";
import type { Mailboxes } from "./mailboxes.ts";
import { owns } from "./ownership.ts";
import type { RequestRepository } from "./request-repository.ts";
import type { WindowPolicy } from "./window-policy.ts";

interface Needs {
  requests: RequestRepository;
  agents: Agents;
  mailboxes: Mailboxes;
  windows: WindowPolicy;
}

/** What happens when an agent comes for a request that another agent asked. */
export class Adoptions {
  constructor(private readonly needs: Needs) {}

  /** A request whose owner has no connection passes to the agent that comes for it. */
  adopt(record: RequestRecord, agent: Agent): void {
    const { requests, agents, mailboxes, windows } = this.needs;
    const { owner, deliveredAt } = record.progress;
    // A host's prompt ends with its hook, and is never resumed.
    if (owns(agent, record) || deliveredAt !== undefined || agents.isConnected(owner) || promptOf(record)) return;
    windows.markAsNews(record);
    requests.updateEvenIfUnsaved(record, { owner: agent });
    mailboxes.unshareRequest(agent.id, record.request.id);
  }

  /** An agent that has asked by the same key as a present owner hears the outcome too. */
  adoptOrShare(record: RequestRecord, agent: Agent): void {
    this.adopt(record, agent);
    if (!owns(agent, record) && roleOf(agent).comesBack) this.needs.mailboxes.shareRequest(agent.id, record.request.id);
  }
}
