import type { AskerParams } from "../protocol/asker-calls.ts";
import type { Agent } from "../protocol/records.ts";
import type { Agents } from "./agents.ts";
import type { Mailboxes } from "./mailboxes.ts";

const SESSIONS_KEPT = 50;
const ASKS_KEPT = 200;

const only = <T>(list: T[]) => (list.length === 1 ? list[0] : undefined);

/** A hook knows its host's id for a session, and nothing of popask's agents. This finds the agent that it speaks for. */
export class HookSessions {
  /** Who last asked each recent request. With a key, that need not be its owner. */
  private readonly askerByRequest = new Map<string, string>();

  constructor(private readonly needs: { agents: Agents; mailboxes: Mailboxes }) {}

  noteAsk(requestId: string, agentId: string): void {
    this.askerByRequest.set(requestId, agentId);
    for (const oldest of this.askerByRequest.keys()) {
      if (this.askerByRequest.size <= ASKS_KEPT) break;
      this.askerByRequest.delete(oldest);
    }
  }

  /** A hook saw this request in a result of its session, which is thus the asker's. An exclusive one ends earlier ones. */
  bind({ id, session, exclusive }: AskerParams<"bind">): void {
    const { agents, mailboxes } = this.needs;
    const agentId = this.askerByRequest.get(id) ?? "";
    const mailbox = agents.isAttached(agentId) ? mailboxes.find(agentId) : undefined;
    if (!mailbox || mailbox.sessions.includes(session)) return;
    const sessions = exclusive ? [session] : [...mailbox.sessions, session].slice(-SESSIONS_KEPT);
    mailboxes.save({ ...mailbox, sessions });
  }

  /** The agent that a hook speaks for, where that is certain. */
  agentFor({ session, projects, clientPid }: AskerParams<"hook">): Agent | undefined {
    const { agents, mailboxes } = this.needs;
    const attached = mailboxes.all().filter(({ agent }) => agents.isAttached(agent.id) && !agent.script);
    const bound = attached.filter(({ sessions }) => session !== undefined && sessions.includes(session));
    // An agent that several chats share could mean any of them.
    if (bound.length > 0) return only(bound)?.sessions.length === 1 ? bound[0]?.agent : undefined;
    if (clientPid === undefined) return undefined;
    const ofSameClient = only(
      attached.filter(({ agent }) => projects.includes(agent.project) && agents.clientPidOf(agent.id) === clientPid),
    );
    return ofSameClient?.sessions.length === 0 ? ofSameClient.agent : undefined;
  }
}
