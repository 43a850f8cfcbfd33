import { type Agent, promptOf, type RequestRecord } from "../protocol/records.ts";
import type { Needs } from "./services.ts";

/** A session also stands for its MCP process, which may have asked under its own id before the session was known. */
export function idsOf({ id, process, role }: Agent): string[] {
  return role === "session" && process !== id ? [id, process] : [id];
}

/** Only the owner takes delivery of a request's answer, explains it or withdraws it. Anyone with the id may read it. */
export function owns(agent: Agent, record: RequestRecord): boolean {
  return idsOf(agent).includes(record.progress.owner.id);
}

/** Models seldom repeat `conversation_id`, so a call that names none speaks for any conversation of its process. */
export function speaksFor(caller: Agent, other: Agent): boolean {
  if (caller.role === "session" && other.role === "session") return caller.id === other.id;
  return caller.id === other.id || (caller.process === other.process && caller.conversation === undefined);
}

/** The agent that makes a call about this request. */
export function callerAbout(record: RequestRecord | undefined, caller: Agent): Agent {
  const owner = record?.progress.owner;
  return owner && owner.id !== caller.id && speaksFor(caller, owner) ? owner : caller;
}

/** A request whose owner has no connection passes to the agent that comes for it. */
export function adopt(
  needs: Needs<"requests" | "agents" | "mailboxes" | "windows">,
  record: RequestRecord,
  agent: Agent,
) {
  const { requests, agents, mailboxes, windows } = needs;
  const { owner, deliveredAt } = record.progress;
  // A host's prompt ends with its hook, and is never resumed.
  if (owns(agent, record) || deliveredAt !== undefined || agents.isConnected(owner) || promptOf(record)) return;
  windows.markAsNews(record);
  requests.updateEvenIfUnsaved(record, { owner: agent });
  mailboxes.unshareRequest(agent.id, record.request.id);
}
