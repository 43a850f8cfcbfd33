import type { AskerParams } from "../protocol/asker-calls.ts";
import { InputError } from "../protocol/errors.ts";
import { kindOf } from "../protocol/kinds/index.ts";
import { type Agent, type RequestRecord, statusOf } from "../protocol/records.ts";
import type { Adoptions } from "./adoptions.ts";
import type { Agents } from "./agents.ts";
import type { Clock } from "./clock.ts";
import { callerAbout, owns } from "./ownership.ts";
import type { RequestRepository } from "./request-repository.ts";
import type { Call, Waits } from "./waits.ts";

interface Needs {
  requests: RequestRepository;
  agents: Agents;
  adoptions: Adoptions;
  waits: Waits;
  clock: Clock;
}

/** An asker's word on a request: that it is no longer needed, or how the approved action went. */
export class Reports {
  constructor(private readonly needs: Needs) {}

  report(call: Call, params: AskerParams<"report">): void {
    const { requests, agents, waits, clock } = this.needs;
    const { id, status, detail, opensWindows } = params;
    const record = requests.get(id);
    const agent = callerAbout(record, agents.enter(params.agent, call.asker));
    if (status === "withdrawn") {
      this.withdraw(call, record, agent, params);
      return;
    }
    if (!kindOf(record.request.spec).authorises || statusOf(record) !== "approved") {
      throw new InputError(`status ${status} is only for an approved request, and this one is ${statusOf(record)}.`);
    }
    const earlier = record.progress.report;
    if (earlier?.status !== status || earlier.detail !== detail) {
      const failed = status === "execute_failed";
      requests.update(record, { report: { status, detail, at: clock.now(), ...(failed && { unseen: true }) } });
      // The person believes that it was done, and the window has probably closed by now.
      if (failed && opensWindows) waits.showAsNews(record, call.asker, agent);
    }
    requests.markDelivered(record);
    waits.replyNow(call, agent, { id, status: "approved", reported: status });
  }

  private withdraw(call: Call, record: RequestRecord, agent: Agent, { why, detail }: AskerParams<"report">): void {
    const { requests, agents, adoptions, waits } = this.needs;
    if (!record.outcome && !owns(agent, record) && agents.isConnected(record.progress.owner)) {
      throw new InputError("id names the open request of another agent, which only that agent can withdraw.");
    }
    requests.withdraw(record, { why, detail });
    // If the person was quicker, their answer is the result.
    adoptions.adopt(record, agent);
    waits.start(call, { agent, blocks: false, opensWindows: false }, record);
  }
}
