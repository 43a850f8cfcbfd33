import type { AskerParams } from "../protocol/asker-calls.ts";
import { InputError } from "../protocol/errors.ts";
import { kindOf, shortTitleOf } from "../protocol/kinds/index.ts";
import { SECOND } from "../protocol/limits.ts";
import { type Agent, type Explanation, type Report, type RequestRecord, statusOf } from "../protocol/records.ts";
import { plainReply, type Result } from "../protocol/results.ts";
import type { Desk } from "./desk.ts";
import { admit } from "./match-request.ts";
import type { Asker, Call } from "./waits.ts";

/** A request whose agent has gone passes to the one that comes for it. */
function adopt(desk: Desk, record: RequestRecord, agent: Agent): void {
  const { owner, deliveredAt } = record.progress;
  if (owner.id === agent.id || deliveredAt !== undefined || desk.isPresent(owner)) return;
  record.takenUpAt = desk.attention.nextCreationTime();
  desk.attention.noteRequest(record.takenUpAt);
  desk.ledger.note(record, { owner: agent });
}

/** A later wait clears the Explain that the agent has heard, and may bring the explanation. */
function continueThread(desk: Desk, record: RequestRecord, text?: string): void {
  const before = record.progress.thread;
  const thread = before.map((each): Explanation => (each.told && !each.closed ? { ...each, closed: true } : each));
  if (text !== undefined && !(thread.at(-1) === before.at(-1) && before.at(-1)?.text === text)) {
    const index = thread.findLastIndex((each) => each.told);
    const asked = thread[index];
    if (asked && asked.text === undefined) thread[index] = { ...asked, text };
    else thread.push({ id: `note${thread.length}`, about: asked?.about, told: true, closed: true, text });
  }
  if (thread.some((each, index) => each !== before[index])) desk.ledger.update(record, { thread });
}

/** The agent's open requests on which it has heard an Explain and said nothing yet. */
function unexplained(desk: Desk, agent: Agent): RequestRecord[] {
  return desk.ledger
    .openOf(agent)
    .filter(({ progress }) => progress.thread.some(({ told, closed }) => told && !closed));
}

/** An approval that is asked for again by its key must not look as if it had yet to be carried out. */
function mentioningReport(call: Call, { status }: Report): Call {
  const note = `This was approved earlier, and has been reported as ${status} since.`;
  return { ...call, reply: (reply) => call.reply({ ...reply, result: { ...reply.result, reported: status, note } }) };
}

function replyNow(desk: Desk, call: Call, agent: Agent, result: Result): void {
  call.reply(desk.deliveries.withUpdates(plainReply(result), agent, call.asker));
}

export function attach(desk: Desk, asker: Asker, { agents, receipts, clientPid }: AskerParams<"attach">): void {
  asker.clientPid = clientPid;
  for (const agent of agents) desk.roster.attach(agent, asker);
  for (const receipt of receipts) desk.deliveries.close(receipt, true);
}

export function detach(desk: Desk, asker: Asker): void {
  desk.waits.cancelAll(asker);
  desk.deliveries.releaseAll(asker);
  desk.roster.detach(asker);
  desk.waits.review();
  // A process that has just dropped its connection takes a moment to be gone.
  desk.clock.at(desk.clock.now() + SECOND / 2, () => desk.withdrawFromScripts());
}

export function ask(desk: Desk, call: Call, params: AskerParams<"ask">): void {
  desk.roster.attach(params.agent, call.asker);
  const { record, earlierRound } = admit(params, {
    ledger: desk.ledger,
    store: desk.store,
    now: desk.clock.now(),
    createdAt: desk.attention.nextCreationTime(),
    isPresent: (agent) => desk.isPresent(agent),
    isClaimed: (record) => desk.isClaimed(record),
  });
  call.accepted(record.request.id);
  adopt(desk, record, params.agent);
  desk.roster.noteAsk(record.request.id, params.agent.id);
  if (!record.outcome) desk.attention.noteRequest(record.request.createdAt);
  if (params.blocks && !params.retry) for (const each of unexplained(desk, params.agent)) continueThread(desk, each);
  const { report } = record.progress;
  desk.waits.start(report ? mentioningReport(call, report) : call, params, record, earlierRound);
  if (record.outcome || desk.waits.isAwaited(record)) return;
  // The call has returned already, but the person still needs to see the request.
  desk.requestChanged(record);
  desk.waits.show(record, call, params);
}

export function wait(desk: Desk, call: Call, params: AskerParams<"wait">): void {
  const { id, explanation, blocks } = params;
  const record = id === undefined ? undefined : desk.ledger.get(id);
  // Models seldom repeat the conversation's id, but the request knows it.
  const owner = record?.progress.owner;
  const agent = owner?.process === params.agent.process && !params.agent.conversation ? owner : params.agent;
  desk.roster.attach(agent, call.asker);
  if (record && (record.outcome || blocks || explanation !== undefined)) adopt(desk, record, agent);

  const owed = unexplained(desk, agent);
  const subject = record ?? (owed.length === 1 ? owed[0] : undefined);
  if (explanation !== undefined && !subject) throw new InputError("id is required with explanation.");
  if (subject && !subject.outcome && subject.progress.owner.process === agent.process)
    continueThread(desk, subject, explanation);
  if (blocks) for (const each of owed) continueThread(desk, each);
  call.accepted(id);
  desk.waits.start(call, { ...params, agent }, record);
}

export function report(desk: Desk, call: Call, { agent, id, status, detail }: AskerParams<"report">): void {
  desk.roster.attach(agent, call.asker);
  const record = desk.ledger.get(id);
  const { owner, report: earlier } = record.progress;
  if (status === "withdrawn") {
    if (!record.outcome && owner.process !== agent.process && desk.isPresent(owner)) {
      throw new InputError("id names the open request of another agent, which only that agent can withdraw.");
    }
    desk.ledger.withdraw(record, { detail });
    // If the person was quicker, their answer is the result.
    adopt(desk, record, agent);
    desk.waits.start(call, { agent, blocks: false, opensWindows: false }, record);
    return;
  }
  if (!kindOf(record.request.spec).authorises || statusOf(record) !== "approved") {
    throw new InputError(`status ${status} is only for an approved request, and this one is ${statusOf(record)}.`);
  }
  if (earlier?.status !== status || earlier.detail !== detail) {
    desk.ledger.update(record, { report: { status, detail, at: desk.clock.now() } });
  }
  replyNow(desk, call, agent, { id, status: "approved", reported: status });
}

export function list(desk: Desk, call: Call, { agent }: AskerParams<"list">): void {
  desk.roster.attach(agent, call.asker);
  desk.ledger.expireOverdue();
  const listed = desk.ledger.active().filter(({ request, progress: { owner } }) => {
    const leftBehind = !owner.script && request.agent.project === agent.project && !desk.isPresent(owner);
    return owner.id === agent.id || leftBehind;
  });
  const requests = listed.map((record) => ({
    id: record.request.id,
    kind: record.request.spec.kind,
    title: shortTitleOf(record.request.spec),
    status: statusOf(record),
    age_s: Math.floor(Math.max(desk.clock.now() - record.request.createdAt, 0) / SECOND),
  }));
  replyNow(desk, call, agent, { pending: listed.filter(({ outcome }) => !outcome).length, requests, updates: [] });
}

export function hook(desk: Desk, call: Call, params: AskerParams<"hook">): void {
  const agent = desk.roster.forHook(params);
  if (agent) replyNow(desk, call, agent, {});
  else call.reply(plainReply());
}
