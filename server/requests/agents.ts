import { SECOND } from "../protocol/limits.ts";
import { type Agent, sessionAgent } from "../protocol/records.ts";
import { roleOf } from "../protocol/roles.ts";
import type { Needs } from "./services.ts";
import type { Asker } from "./waits.ts";

/** Askers need this long to find a restarted hub. Until then, a living process counts as present. */
const REATTACH_GRACE = 3 * SECOND;

/** Which agents are there to hear an answer, and through which connections. */
export class Agents {
  private readonly attachedById = new Map<string, { agent: Agent; connection: Asker }>();
  /** Processes that have found this new hub. If one is not attached, it has left. Unset once the grace has ended. */
  private metInGrace?: Set<string> = new Set();
  private readonly expected: { agentId: string; resume(): void }[] = [];

  constructor(
    private readonly needs: Needs<"sessions" | "clock" | "environment" | "onAttachmentChange" | "onGraceEnd">,
  ) {
    needs.clock.at(needs.clock.now() + REATTACH_GRACE, () => {
      this.metInGrace = undefined;
      needs.onGraceEnd();
      for (const { resume } of this.expected.splice(0)) resume();
    });
  }

  attached(): Agent[] {
    return [...this.attachedById.values()].map(({ agent }) => agent);
  }

  isAttached(agentId: string): boolean {
    return this.attachedById.has(agentId);
  }

  connectionOf(agentId: string): Asker | undefined {
    return this.attachedById.get(agentId)?.connection;
  }

  /** Resolves once the agent has found this new hub, or has had the time to. */
  async waitForReattachment(agentId: string): Promise<void> {
    if (!this.metInGrace || this.isAttached(agentId)) return;
    await new Promise<void>((resume) => this.expected.push({ agentId, resume }));
  }

  /** A session's agent. It names the session's MCP process once that has called. */
  ofSession(id: string): Agent | undefined {
    const session = this.needs.sessions.find(id);
    return session && (this.attachedById.get(id)?.agent ?? sessionAgent(session));
  }

  /** A session is there for as long as its host keeps it, with or without a connection. */
  isPresent(agent: Agent): boolean {
    if (agent.role === "session") return this.needs.sessions.find(agent.id) !== undefined;
    return this.isAttached(agent.id) || this.mayReattach(agent);
  }

  /** Present, with a process of its own to take its answers. */
  isConnected(agent: Agent): boolean {
    return this.isPresent(agent) && (this.isAttached(agent.id) || this.mayReattach(agent));
  }

  /** Attaches the agent that makes a call. An MCP process acts as its host's session, where that is known. */
  enter(caller: Agent, connection: Asker): Agent {
    const { sessions } = this.needs;
    const mayBind = caller.role === "mcp" && caller.conversation === undefined;
    if (mayBind) sessions.refresh();
    const session = mayBind ? sessions.of(caller, connection.hostPid) : undefined;
    const { process, pid, project } = caller;
    const agent = session ? { ...sessionAgent(session), process, pid, project } : caller;
    this.attach(agent, connection);
    return agent;
  }

  attach(agent: Agent, connection: Asker): void {
    const known = this.attachedById.get(agent.id);
    if (known?.connection === connection && known.agent.project === agent.project) return;
    this.attachedById.set(agent.id, { agent, connection });
    this.metInGrace?.add(agent.process);
    this.needs.onAttachmentChange(agent);
    for (const { agentId, resume } of this.expected) if (agentId === agent.id) resume();
  }

  detach(connection: Asker): void {
    for (const [id, attached] of this.attachedById) {
      if (attached.connection !== connection) continue;
      this.attachedById.delete(id);
      this.needs.onAttachmentChange(attached.agent);
    }
  }

  private mayReattach({ id, pid, process, role }: Agent): boolean {
    const hasNoProcess = role === "session" && process === id;
    if (hasNoProcess || !this.metInGrace || this.metInGrace.has(process)) return false;
    if (!this.needs.environment.isAlive(pid)) return false;
    // After a container's restart, a new process often has the id of one that is gone.
    return !this.attached().some((other) => other.pid === pid && other.process !== process && roleOf(other).comesBack);
  }
}
