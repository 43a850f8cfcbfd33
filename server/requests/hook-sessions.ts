import type { AskerParams } from "../protocol/asker-calls.ts";
import type { HookCaller } from "../protocol/host-prompt.ts";
import type { Agent, Mailbox } from "../protocol/records.ts";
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

  /** A hook saw this request's result, so its session is the asker's. With `exclusive` it replaces earlier sessions. */
  bind({ id, session, exclusive }: AskerParams<"bind">): void {
    this.bindAgent(this.askerByRequest.get(id) ?? "", session, exclusive);
  }

  bindAgent(agentId: string, session: string, exclusive: boolean): void {
    const { agents, mailboxes } = this.needs;
    const mailbox = agents.isAttached(agentId) ? mailboxes.find(agentId) : undefined;
    if (!mailbox || mailbox.sessions.includes(session)) return;
    const sessions = exclusive ? [session] : [...mailbox.sessions, session].slice(-SESSIONS_KEPT);
    mailboxes.save({ ...mailbox, sessions });
  }

  /** The agent that a hook speaks for, where that is certain. */
  agentFor(caller: HookCaller): Agent | undefined {
    const { session = "" } = caller;
    const isKnown = this.attached().some(({ sessions }) => sessions.includes(session));
    return isKnown ? this.boundAgent(session) : this.unboundAgent(caller);
  }

  boundAgent(session: string, { except }: { except?: string } = {}): Agent | undefined {
    const bound = only(
      this.attached().filter(({ agent, sessions }) => agent.id !== except && sessions.includes(session)),
    );
    // An agent that several chats share could mean any of them.
    return bound?.sessions.length === 1 ? bound.agent : undefined;
  }

  /** The one MCP process that the hook's host runs in this project, if no session has claimed it. */
  unboundAgent({ projects, clientPid }: HookCaller): Agent | undefined {
    const isOfSameHost = ({ id, project, script, placeholder }: Agent) =>
      !script && !placeholder && projects.includes(project) && this.needs.agents.clientPidOf(id) === clientPid;
    const found =
      clientPid === undefined ? undefined : only(this.attached().filter(({ agent }) => isOfSameHost(agent)));
    return found?.sessions.length === 0 ? found.agent : undefined;
  }

  private attached(): Mailbox[] {
    const { agents, mailboxes } = this.needs;
    return mailboxes.all().filter(({ agent }) => agents.isAttached(agent.id));
  }
}
