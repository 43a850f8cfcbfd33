import type { AskerParams } from "../protocol/asker-calls.ts";
import type { Agent } from "../protocol/records.ts";
import type { Needs } from "./services.ts";
import type { Asker } from "./waits.ts";

/** An asker's connection: its start, its receipts and its end. */
export class Connections {
  constructor(
    private readonly needs: Needs<
      "requests" | "agents" | "deliveries" | "waits" | "wakeUps" | "windows" | "scripts" | "reviewCalls"
    >,
  ) {}

  attach(asker: Asker, params: Omit<AskerParams<"attach">, "protocol" | "environment">): void {
    const { requests, agents, deliveries, windows } = this.needs;
    asker.hostPid = params.hostPid;
    for (const own of params.agents) {
      // An MCP process may have asked under its own name before its session was known.
      if (requests.ownedBy(own).length > 0) agents.attach(own, asker);
      const agent = agents.enter(own, asker);
      // The hub before this one may have been holding this agent's requests back.
      if (windows.gate.isPaused) this.showAfterPause(agent);
    }
    for (const receipt of params.receipts) deliveries.markHeard(receipt);
    for (const receipt of params.doubts) deliveries.doubt(receipt);
  }

  detach(asker: Asker): void {
    const { waits, deliveries, agents, wakeUps, scripts } = this.needs;
    asker.hasLeft = true;
    waits.cancelAll(asker);
    deliveries.releaseAll(asker);
    agents.detach(asker);
    wakeUps.detach(asker);
    scripts.connectionClosed();
    this.needs.reviewCalls();
  }

  confirm(asker: Asker, { receipt, delivered }: AskerParams<"receipt">): void {
    if (delivered) this.needs.deliveries.markHeard(receipt);
    else this.needs.deliveries.release(receipt, asker);
    this.needs.reviewCalls();
  }

  /** Has the open requests that no call waits on come back when the pause ends, as the awaited ones do. */
  showAfterPause(agent: Agent): void {
    const { requests, agents, waits } = this.needs;
    const asker = agents.connectionOf(agent.id);
    if (!asker?.desktop) return;
    for (const record of requests.openOf(agent)) if (!waits.isAwaited(record)) waits.showUnawaited(record, asker);
  }
}
