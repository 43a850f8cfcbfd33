import type { AskerParams } from "../protocol/asker-calls.ts";
import { sessionAgentId } from "../protocol/digest.ts";
import type { HookCaller } from "../protocol/host-prompt.ts";
import type { Agent, Mailbox } from "../protocol/records.ts";
import { plainReply } from "../protocol/results.ts";
import type { Needs } from "./services.ts";
import { only } from "./sessions.ts";
import type { Call } from "./waits.ts";

const SESSIONS_KEPT = 50;
const ASKS_KEPT = 200;

/**
 * Hands an agent's updates to a hook. With only `--hook`, no event records a session, so the hook's agent is found
 * from the request ids in the tool results that it has seen, or else from the host's process.
 */
export class HookDeliveries {
  /** Who last asked each recent request. With a key, that need not be its owner. */
  private readonly askerByRequest = new Map<string, string>();

  constructor(private readonly needs: Needs<"requests" | "agents" | "sessions" | "mailboxes" | "deliveries">) {}

  deliver(call: Call, caller: HookCaller): void {
    const { agents, sessions, deliveries } = this.needs;
    sessions.refresh();
    const own = [agents.ofSession(sessionAgentId(caller.session ?? "")), this.processOf(caller)];
    const agent = own.find((each) => each && deliveries.pendingFor(each).length > 0);
    call.reply(agent ? deliveries.withUpdates(plainReply(), agent, call.asker) : plainReply());
  }

  noteAsk(requestId: string, agent: Agent): void {
    if (agent.role === "mcp") this.askerByRequest.set(requestId, agent.id);
    for (const oldest of [...this.askerByRequest.keys()].slice(0, -ASKS_KEPT)) this.askerByRequest.delete(oldest);
  }

  /** A hook saw this request's result, so its session is the asker's. With `exclusive` it replaces earlier sessions. */
  bind({ id, session, exclusive }: AskerParams<"bind">): void {
    const { requests, mailboxes } = this.needs;
    const record = requests.find(id);
    // This is how a request is known as a session's own after a compaction.
    if (record?.progress.owner.role === "mcp" && record.progress.session !== session)
      requests.updateEvenIfUnsaved(record, { session });
    const mailbox = this.attached().find(({ agent }) => agent.id === this.askerByRequest.get(id));
    if (!mailbox || mailbox.sessions.includes(session)) return;
    const sessions = exclusive ? [session] : [...mailbox.sessions, session].slice(-SESSIONS_KEPT);
    mailboxes.save({ ...mailbox, sessions });
  }

  /** The MCP process that a hook speaks for, where that is certain. */
  private processOf({ session = "", projects, hostPid }: HookCaller): Agent | undefined {
    const bound = this.attached().filter(({ sessions }) => sessions.includes(session));
    // A process that several chats share could mean any of them.
    if (bound.length > 0) return only(bound)?.sessions.length === 1 ? bound[0]?.agent : undefined;
    const isOfSameHost = ({ agent }: Mailbox) =>
      projects.includes(agent.project) && this.needs.agents.connectionOf(agent.id)?.hostPid === hostPid;
    const found = hostPid === undefined ? undefined : only(this.attached().filter(isOfSameHost));
    return found?.sessions.length === 0 ? found.agent : undefined;
  }

  private attached(): Mailbox[] {
    const { agents, mailboxes } = this.needs;
    return mailboxes.all().filter(({ agent }) => agent.role === "mcp" && agents.isAttached(agent.id));
  }
}
