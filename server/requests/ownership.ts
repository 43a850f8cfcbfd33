import type { Agent, RequestRecord } from "../protocol/records.ts";

/** Only the owner takes delivery of a request's answer, explains it or withdraws it. Anyone with the id may read it. */
export function owns(agent: Agent, record: RequestRecord): boolean {
  return record.progress.owner.id === agent.id;
}

/** Models seldom repeat `conversation_id`, so a call that names none speaks for any conversation of its process. */
export function speaksFor(caller: Agent, other: Agent): boolean {
  return caller.id === other.id || (caller.process === other.process && caller.conversation === undefined);
}

/** The agent that makes a call about this request. */
export function callerAbout(record: RequestRecord | undefined, caller: Agent): Agent {
  const owner = record?.progress.owner;
  return owner && owner.id !== caller.id && speaksFor(caller, owner) ? owner : caller;
}
