import type { AskerParams } from "../protocol/asker-calls.ts";
import { InputError } from "../protocol/errors.ts";
import { kindOf, shortTitleOf } from "../protocol/kinds/index.ts";
import { SECOND } from "../protocol/limits.ts";
import { type Agent, type Report, type RequestRecord, statusOf } from "../protocol/records.ts";
import { plainReply, type Result } from "../protocol/results.ts";
import type { Agents } from "./agents.ts";
import type { Clock } from "./clock.ts";
import type { Deliveries } from "./deliveries.ts";
import { continuedThread, owesExplanation } from "./explanations.ts";
import type { HookSessions } from "./hook-sessions.ts";
import { callerAbout, owns } from "./ownership.ts";
import type { RequestMatcher } from "./request-matcher.ts";
import type { RequestRepository } from "./request-repository.ts";
import type { ScriptRequests } from "./script-requests.ts";
import type { Asker, Call, Waits } from "./waits.ts";
import type { WindowPolicy } from "./window-policy.ts";

interface Needs {
  requests: RequestRepository;
  agents: Agents;
  hookSessions: HookSessions;
  scripts: ScriptRequests;
  matcher: RequestMatcher;
  windows: WindowPolicy;
  deliveries: Deliveries;
  waits: Waits;
  clock: Clock;
}

/** An approval that is asked for again by its key must not look as if it had yet to be carried out. */
function mentioningReport(call: Call, { status }: Report): Call {
  const note = `This was approved earlier, and has been reported as ${status} since.`;
  return { ...call, reply: (reply) => call.reply({ ...reply, result: { ...reply.result, reported: status, note } }) };
}

/** What an MCP process, a script or a hook can do. */
export class AskerService {
  constructor(private readonly needs: Needs) {}

  attach(asker: Asker, params: AskerParams<"attach">): void {
    const { agents, deliveries } = this.needs;
    asker.clientPid = params.clientPid;
    for (const agent of params.agents) agents.attach(agent, asker);
    for (const receipt of params.receipts) deliveries.close(receipt, true);
  }

  detach(asker: Asker): void {
    const { waits, deliveries, agents, scripts } = this.needs;
    waits.cancelAll(asker);
    deliveries.releaseAll(asker);
    agents.detach(asker);
    waits.review();
    scripts.connectionClosed();
  }

  confirm({ receipt, delivered }: AskerParams<"receipt">): void {
    this.needs.deliveries.close(receipt, delivered);
    this.needs.waits.review();
  }

  ask(call: Call, params: AskerParams<"ask">): void {
    const { agents, matcher, hookSessions, windows, waits } = this.needs;
    const { agent } = params;
    agents.attach(agent, call.asker);
    const { record, earlierRound } = matcher.match(params);
    call.accepted(record.request.id);
    this.adopt(record, agent);
    hookSessions.noteAsk(record.request.id, agent.id);
    if (!record.outcome) windows.noteRequest(record.request.createdAt);
    if (params.blocks && !params.retry) for (const each of this.unexplained(agent)) this.continueThread(each);
    const { report } = record.progress;
    waits.start(report ? mentioningReport(call, report) : call, params, record, earlierRound);
    // The call has returned already, but the person still needs to see the request.
    if (!record.outcome && !waits.isAwaited(record)) waits.showUnawaited(record, call, params);
  }

  wait(call: Call, params: AskerParams<"wait">): void {
    const { requests, agents, waits } = this.needs;
    const { id, explanation, blocks } = params;
    const record = id === undefined ? undefined : requests.get(id);
    const agent = callerAbout(record, params.agent);
    agents.attach(agent, call.asker);
    if (record && (record.outcome || blocks || explanation !== undefined)) this.adopt(record, agent);

    const owed = this.unexplained(agent);
    const subject = record ?? (owed.length === 1 ? owed[0] : undefined);
    if (explanation !== undefined && !subject) throw new InputError("id is required with explanation.");
    if (subject && !subject.outcome && owns(agent, subject)) this.continueThread(subject, explanation);
    if (blocks) for (const each of owed) this.continueThread(each);
    call.accepted(id);
    waits.start(call, { ...params, agent }, record);
  }

  report(call: Call, { agent: caller, id, status, detail }: AskerParams<"report">): void {
    const { requests, agents, clock } = this.needs;
    const record = requests.get(id);
    const agent = callerAbout(record, caller);
    agents.attach(agent, call.asker);
    if (status === "withdrawn") {
      this.withdraw(call, record, agent, detail);
      return;
    }
    if (!kindOf(record.request.spec).authorises || statusOf(record) !== "approved") {
      throw new InputError(`status ${status} is only for an approved request, and this one is ${statusOf(record)}.`);
    }
    const earlier = record.progress.report;
    if (earlier?.status !== status || earlier.detail !== detail) {
      requests.update(record, { report: { status, detail, at: clock.now() } });
    }
    this.replyNow(call, agent, { id, status: "approved", reported: status });
  }

  list(call: Call, { agent }: AskerParams<"list">): void {
    const { requests, agents, clock } = this.needs;
    agents.attach(agent, call.asker);
    requests.expireOverdue();
    const isLeftBehind = ({ request, progress: { owner } }: RequestRecord) =>
      !owner.script && request.agent.project === agent.project && !agents.isPresent(owner);
    const listed = requests.active().filter((record) => owns(agent, record) || isLeftBehind(record));
    const rows = listed.map((record) => ({
      id: record.request.id,
      kind: record.request.spec.kind,
      title: shortTitleOf(record.request.spec),
      status: statusOf(record),
      age_s: Math.floor(Math.max(clock.now() - record.request.createdAt, 0) / SECOND),
    }));
    const pending = listed.filter(({ outcome }) => !outcome).length;
    this.replyNow(call, agent, { pending, requests: rows, updates: [] });
  }

  hook(call: Call, params: AskerParams<"hook">): void {
    const agent = this.needs.hookSessions.agentFor(params);
    if (agent) this.replyNow(call, agent, {});
    else call.reply(plainReply());
  }

  private withdraw(call: Call, record: RequestRecord, agent: Agent, detail?: string): void {
    const { requests, agents, waits } = this.needs;
    if (!record.outcome && !owns(agent, record) && agents.isPresent(record.progress.owner)) {
      throw new InputError("id names the open request of another agent, which only that agent can withdraw.");
    }
    requests.withdraw(record, { detail });
    // If the person was quicker, their answer is the result.
    this.adopt(record, agent);
    waits.start(call, { agent, blocks: false, opensWindows: false }, record);
  }

  /** A request whose agent has gone passes to the one that comes for it. */
  private adopt(record: RequestRecord, agent: Agent): void {
    const { requests, agents, windows } = this.needs;
    const { owner, deliveredAt } = record.progress;
    if (owns(agent, record) || deliveredAt !== undefined || agents.isPresent(owner)) return;
    record.takenUpAt = windows.nextCreationTime();
    windows.noteRequest(record.takenUpAt);
    requests.updateEvenIfUnsaved(record, { owner: agent });
  }

  private unexplained(agent: Agent): RequestRecord[] {
    return this.needs.requests.ownedBy(agent).filter(owesExplanation);
  }

  private continueThread(record: RequestRecord, explanation?: string): void {
    const before = record.progress.thread;
    const thread = continuedThread(before, explanation);
    if (thread.some((each, index) => each !== before[index])) this.needs.requests.update(record, { thread });
  }

  private replyNow(call: Call, agent: Agent, result: Result): void {
    call.reply(this.needs.deliveries.withUpdates(plainReply(result), agent, call.asker));
  }
}
