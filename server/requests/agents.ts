import { SECOND } from "../protocol/limits.ts";
import type { Agent } from "../protocol/records.ts";
import type { Clock } from "./clock.ts";
import type { Asker } from "./waits.ts";

/** Askers need this long to find a restarted hub. Until then, a living process counts as present. */
const REATTACH_GRACE = 3 * SECOND;

interface Needs {
  clock: Clock;
  isAlive(pid: number): boolean;
  /** An agent has attached, moved to another project, or left. */
  changed(agent: Agent): void;
  graceEnded(): void;
}

interface Attached {
  agent: Agent;
  connection: Asker;
}

/** Which agents are there to hear an answer. */
export class Agents {
  private readonly attachedById = new Map<string, Attached>();
  /** Processes that have found this new hub. If one is not attached, it has left. Unset once the grace has ended. */
  private metInGrace?: Set<string> = new Set();

  constructor(private readonly needs: Needs) {
    needs.clock.at(needs.clock.now() + REATTACH_GRACE, () => {
      this.metInGrace = undefined;
      needs.graceEnded();
    });
  }

  attached(): Agent[] {
    return [...this.attachedById.values()].map(({ agent }) => agent);
  }

  isAttached(agentId: string): boolean {
    return this.attachedById.has(agentId);
  }

  /** The process of the client that runs this agent, where its asker could tell. */
  clientPidOf(agentId: string): number | undefined {
    return this.attachedById.get(agentId)?.connection.clientPid;
  }

  connectionOf(agentId: string): Attached["connection"] | undefined {
    return this.attachedById.get(agentId)?.connection;
  }

  isPresent(agent: Agent): boolean {
    return this.isAttached(agent.id) || this.mayReattach(agent);
  }

  attach(agent: Agent, connection: Attached["connection"]): void {
    const known = this.attachedById.get(agent.id);
    if (known?.connection === connection && known.agent.project === agent.project) return;
    this.attachedById.set(agent.id, { agent, connection });
    this.metInGrace?.add(agent.process);
    this.needs.changed(agent);
  }

  detach(connection: object): void {
    for (const [id, attached] of this.attachedById) {
      if (attached.connection !== connection) continue;
      this.attachedById.delete(id);
      this.needs.changed(attached.agent);
    }
  }

  private mayReattach({ pid, process }: Agent): boolean {
    if (!this.metInGrace || this.metInGrace.has(process) || !this.needs.isAlive(pid)) return false;
    // After a container's restart, a new process often has the id of one that is gone.
    return !this.attached().some((other) => other.pid === pid && other.process !== process && !other.script);
  }
}
