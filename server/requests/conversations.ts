import { digest } from "../protocol/digest.ts";
import type { HostPrompt } from "../protocol/host-prompt.ts";
import { SECOND } from "../protocol/limits.ts";
import type { Agent } from "../protocol/records.ts";
import type { Agents } from "./agents.ts";
import type { Clock } from "./clock.ts";
import type { HookSessions } from "./hook-sessions.ts";
import type { Mailboxes } from "./mailboxes.ts";
import type { RequestRepository } from "./request-repository.ts";

/** No signal tells that another process has ended, so the host is looked for this often. */
const CHECK_HOST_EVERY = 5 * SECOND;

interface Needs {
  requests: RequestRepository;
  agents: Agents;
  mailboxes: Mailboxes;
  hookSessions: HookSessions;
  clock: Clock;
  isAlive(pid: number): boolean;
  isDelivering(agent: Agent): boolean;
  /** A session's prompts now belong under another agent. */
  merged(): void;
}

const placeholderId = (session: string) => `h${digest(session)}`;

/**
 * Puts a host's prompts under the agent of their conversation. An MCP process attaches only at its first tool call, so
 * until then a placeholder agent stands for the session, and takes its messages while the host's process lives.
 */
export class Conversations {
  /** By session. Each is also its own connection in `Agents`. */
  private readonly placeholders = new Map<string, { agent: Agent; clientPid: number }>();

  constructor(private readonly needs: Needs) {}

  get hasPlaceholders(): boolean {
    return this.placeholders.size > 0;
  }

  /** Takes up the placeholders that an earlier hub left with unread messages. */
  restore(): void {
    for (const { agent, sessions } of this.needs.mailboxes.all()) {
      if (agent.placeholder && sessions[0] !== undefined) this.attach(sessions[0], agent);
    }
  }

  agentOf(prompt: HostPrompt, hook: Agent): Agent {
    return this.needs.hookSessions.boundAgent(prompt.session) ?? placeholderFor(prompt, hook);
  }

  /** For a prompt that has just been asked. */
  join(prompt: HostPrompt, hook: Agent): void {
    const { hookSessions } = this.needs;
    const agent = hookSessions.agentFor(prompt);
    if (agent) hookSessions.bindAgent(agent.id, prompt.session, true);
    else this.attach(prompt.session, placeholderFor(prompt, hook));
  }

  /** Ends each placeholder whose MCP process has become known. */
  mergeKnown(): void {
    const all = [...this.placeholders];
    for (const [session, { agent, clientPid }] of all) {
      const { hookSessions } = this.needs;
      const isOnlySession = all.filter(([, other]) => other.clientPid === clientPid).length === 1;
      const byProcess = isOnlySession ? hookSessions.unboundAgent({ clientPid, projects: [agent.project] }) : undefined;
      const successor = hookSessions.boundAgent(session, { except: agent.id }) ?? byProcess;
      // A message that a hook is delivering would be told a second time from its new mailbox.
      if (successor && !this.needs.isDelivering(agent)) this.merge(session, agent, successor);
    }
  }

  private attach(session: string, agent: Agent): void {
    const { agents, hookSessions, clock, isAlive } = this.needs;
    if (this.placeholders.has(session) || !isAlive(agent.pid)) return;
    const placeholder = { agent, clientPid: agent.pid, validate() {}, openWindow() {} };
    this.placeholders.set(session, placeholder);
    agents.attach(agent, placeholder);
    hookSessions.bindAgent(agent.id, session, true);
    const check = () => {
      if (this.placeholders.get(session) !== placeholder) return;
      if (isAlive(agent.pid)) clock.at(clock.now() + CHECK_HOST_EVERY, check);
      else this.detach(session);
    };
    check();
  }

  private merge(session: string, placeholder: Agent, successor: Agent): void {
    const { requests, mailboxes, hookSessions, merged } = this.needs;
    mailboxes.moveQueued(placeholder.id, successor.id);
    this.detach(session);
    hookSessions.bindAgent(successor.id, session, true);
    for (const record of requests.ownedBy(placeholder)) requests.updateEvenIfUnsaved(record, { owner: successor });
    merged();
  }

  private detach(session: string): void {
    const placeholder = this.placeholders.get(session);
    this.placeholders.delete(session);
    if (placeholder) this.needs.agents.detach(placeholder);
  }
}

function placeholderFor({ session, clientPid, reachesModel }: HostPrompt, { name, project, pid }: Agent): Agent {
  const id = placeholderId(session);
  // Like a script, a session whose hooks cannot reach the model takes no messages.
  return { id, process: id, pid: clientPid ?? pid, name, project, placeholder: true, script: !reachesModel };
}
