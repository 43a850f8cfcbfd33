import { kindOf, shortTitleOf } from "../protocol/kinds/index.ts";
import { SECOND } from "../protocol/limits.ts";
import { type Agent, type RequestRecord, statusOf } from "../protocol/records.ts";
import type { Result } from "../protocol/results.ts";
import { roleOf } from "../protocol/roles.ts";
import { speaksFor } from "./ownership.ts";
import type { Needs } from "./services.ts";

/** What waits for an agent, as `inbox_status` tells it. Looking uses nothing up. */
export class StatusList {
  constructor(private readonly needs: Needs<"requests" | "agents" | "mailboxes" | "deliveries" | "clock">) {}

  status(agent: Agent): Result {
    const { requests, clock } = this.needs;
    requests.expireOverdue();
    const listed = requests.active().filter((record) => this.isListed(record, agent));
    const rows = listed.map((record) => ({
      id: record.request.id,
      kind: record.request.spec.kind,
      title: shortTitleOf(record.request.spec),
      status: statusOf(record),
      age_s: Math.floor(Math.max(clock.now() - record.request.createdAt, 0) / SECOND),
      conversation_id: record.progress.owner.conversation,
    }));
    const pending = listed.filter(({ outcome }) => !outcome).length;
    return { pending, requests: rows, updates: [], note: this.noteOnConversations(agent) };
  }

  /** The session that a message with this id was written to. */
  recipientOf(messageId: string): Agent | undefined {
    const { agents, mailboxes } = this.needs;
    const holder = mailboxes.all().find(({ messages }) => messages.some(({ id }) => id === messageId));
    return holder && (agents.ofSession(holder.agent.id) ?? holder.agent);
  }

  /** A call that names no conversation may come from any chat of its process, so it is only told whose updates wait. */
  noteOnConversations(caller: Agent): string | undefined {
    const { agents, deliveries } = this.needs;
    const waiting = agents
      .attached()
      .filter(
        (other) =>
          other.conversation !== undefined &&
          other.id !== caller.id &&
          speaksFor(caller, other) &&
          deliveries.pendingFor(other).length > 0,
      )
      .map(({ conversation }) => JSON.stringify(conversation));
    if (waiting.length === 0) return undefined;
    return `Answers or messages wait for conversation_id ${waiting.join(", ")}. If that is yours, call inbox_status with it.`;
  }

  private isListed({ request, progress, outcome }: RequestRecord, agent: Agent): boolean {
    const { agents, mailboxes } = this.needs;
    const { owner, mayRepeat } = progress;
    if (request.turn && outcome?.status !== "answered") return false;
    // It may have been carried out already, so it must not look as if it were waiting to be.
    if (mayRepeat && kindOf(request.spec).authorises) return false;
    if (speaksFor(agent, owner) || mailboxes.sharedRequests(agent.id).includes(request.id)) return true;
    return roleOf(owner).comesBack && request.agent.project === agent.project && !agents.isPresent(owner);
  }
}
