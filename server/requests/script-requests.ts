import { SECOND } from "../protocol/limits.ts";
import { roleOf } from "../protocol/roles.ts";
import type { Needs } from "./services.ts";

/** A process that has just dropped its connection takes a moment to be gone. */
const EXIT_TIME = SECOND / 2;
/** A script that `popask stop` ended may live on in its host process, so a new hub waits only this long for it. */
const RETURN_WITHIN = 15 * SECOND;

/** A script or a hook never comes back for its answer, so its request ends with it. */
export class ScriptRequests {
  constructor(private readonly needs: Needs<"requests" | "agents" | "clock" | "failed" | "environment">) {
    needs.clock.at(needs.clock.now() + RETURN_WITHIN, () => this.withdrawAbandoned({ evenIfAlive: true }));
  }

  connectionClosed(): void {
    const { clock } = this.needs;
    clock.at(clock.now() + EXIT_TIME, () => this.withdrawAbandoned());
  }

  withdrawAbandoned({ evenIfAlive = false } = {}): void {
    const { requests, agents, failed } = this.needs;
    const { isAlive } = this.needs.environment;
    for (const record of requests.active()) {
      const { owner } = record.progress;
      if (roleOf(owner).comesBack || agents.isPresent(owner) || (!evenIfAlive && isAlive(owner.pid))) continue;
      try {
        requests.withdraw(record, { why: record.request.prompt ? "host_stopped_waiting" : "script_ended" });
      } catch (error) {
        failed(error);
      }
    }
  }
}
