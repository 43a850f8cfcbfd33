import type { AskerParams } from "../protocol/asker-calls.ts";
import { InputError } from "../protocol/errors.ts";
import { kindOf } from "../protocol/kinds/index.ts";
import { type Agent, type RequestRecord, statusOf } from "../protocol/records.ts";
import { adopt, callerAbout, owns } from "./ownership.ts";
import type { Needs } from "./services.ts";
import type { Call } from "./waits.ts";

/** An asker's word on a request: that it is no longer needed, or how the approved action went. */
export class Reports {
  constructor(private readonly needs: Needs<"requests" | "agents" | "mailboxes" | "windows" | "waits" | "clock">) {}

  report(call: Call, params: AskerParams<"report">): void {
    const { requests, agents, windows, waits, clock } = this.needs;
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
      if (failed && opensWindows) {
        windows.markAsNews(record);
        waits.showUnawaited(record, call.asker);
      }
    }
    requests.markDelivered(record);
    waits.replyNow(call, agent, { id, status: "approved", reported: status });
  }

  private withdraw(call: Call, record: RequestRecord, agent: Agent, { why, detail }: AskerParams<"report">): void {
    const { requests, agents, waits } = this.needs;
    if (!record.outcome && !owns(agent, record) && agents.isConnected(record.progress.owner)) {
      throw new InputError("id names the open request of another agent, which only that agent can withdraw.");
    }
    requests.withdraw(record, { why, detail });
    // If the person was quicker, their answer is the result.
    adopt(this.needs, record, agent);
    waits.start(call, { agent, blocks: false, opensWindows: false }, record);
  }
}
