import type { AskerParams } from "../protocol/asker-calls.ts";
import { InputError } from "../protocol/errors.ts";
import { kindOf } from "../protocol/kinds/index.ts";
import { type Agent, type Explanation, promptOf, type RequestRecord, statusOf } from "../protocol/records.ts";
import { joinNotes, plainReply, type Result } from "../protocol/results.ts";
import type { Agents } from "./agents.ts";
import type { Clock } from "./clock.ts";
import type { Conversations } from "./conversations.ts";
import type { Deliveries } from "./deliveries.ts";
import { continuedThread, owesExplanation } from "./explanations.ts";
import type { HookSessions } from "./hook-sessions.ts";
import type { HostPrompts } from "./host-prompts.ts";
import type { Inbox } from "./inbox.ts";
import type { Mailboxes } from "./mailboxes.ts";
import { callerAbout, owns, speaksFor } from "./ownership.ts";
import type { Match, RequestMatcher } from "./request-matcher.ts";
import type { RequestRepository } from "./request-repository.ts";
import type { ScriptRequests } from "./script-requests.ts";
import type { Asker, Call, Remarks, Waits } from "./waits.ts";
import type { WindowPolicy } from "./window-policy.ts";

interface Needs {
  requests: RequestRepository;
  agents: Agents;
  mailboxes: Mailboxes;
  inbox: Inbox;
  prompts: HostPrompts;
  conversations: Conversations;
  hookSessions: HookSessions;
  scripts: ScriptRequests;
  matcher: RequestMatcher;
  windows: WindowPolicy;
  deliveries: Deliveries;
  waits: Waits;
  clock: Clock;
}

/** What a model must know about the request that its ask has met. */
function remarksOn({ record, earlierRound, contentDiffers }: Match): Remarks {
  const status = record.progress.report?.status;
  const reported = status === "overruled" ? undefined : status;
  const note = joinNotes(
    // An approval must not look as if it had yet to be carried out.
    reported && `This was approved earlier, and has been reported as ${reported} since.`,
    contentDiffers &&
      "This request_key was already used for other questions. This result is for those, and the new ones were not shown: use a new key.",
  );
  return { earlierRound, reported, note };
}

/** What an MCP process, a script or a hook can do. */
export class AskerService {
  constructor(private readonly needs: Needs) {}

  attach(asker: Asker, params: AskerParams<"attach">): void {
    const { agents, deliveries } = this.needs;
    asker.clientPid = params.clientPid;
    for (const agent of params.agents) agents.attach(agent, asker);
    for (const receipt of params.receipts) deliveries.markHeard(receipt);
    for (const receipt of params.doubts ?? []) deliveries.doubt(receipt);
    // The hub before this one may have been holding these back.
    if (this.needs.windows.isPaused) this.showAfterPause(params.agents);
  }

  /** Has the open requests that no call waits on come back when the pause ends, as the awaited ones do. */
  showAfterPause(owners: Agent[]): void {
    const { requests, agents, waits } = this.needs;
    for (const agent of owners) {
      const asker = agents.connectionOf(agent.id);
      if (!asker?.desktop) continue;
      const unawaited = requests.openOf(agent).filter((record) => !waits.isAwaited(record));
      for (const record of unawaited) waits.showUnawaited(record, asker, { agent, blocks: false, opensWindows: true });
    }
  }

  detach(asker: Asker): void {
    const { waits, deliveries, agents, conversations, scripts } = this.needs;
    asker.hasLeft = true;
    waits.cancelAll(asker);
    deliveries.releaseAll(asker);
    agents.detach(asker);
    conversations.mergeKnown();
    waits.review();
    scripts.connectionClosed();
  }

  confirm(asker: Asker, { receipt, delivered }: AskerParams<"receipt">): void {
    if (delivered) this.needs.deliveries.markHeard(receipt);
    else this.needs.deliveries.release(receipt, asker);
    this.needs.conversations.mergeKnown();
    this.needs.waits.review();
  }

  ask(call: Call, params: AskerParams<"ask">): void {
    const { agents, mailboxes, hookSessions, windows, waits } = this.needs;
    const { agent } = params;
    agents.attach(agent, call.asker);
    const match = this.accept(call, params);
    const { record } = match;
    if (params.prompt) this.needs.prompts.add(record);
    this.adopt(record, agent);
    if (!owns(agent, record) && !agent.script) mailboxes.shareRequest(agent.id, record.request.id);
    hookSessions.noteAsk(record.request.id, agent.id);
    if (!record.outcome) windows.noteRequest(record.request.createdAt);
    if (params.blocks && !params.retry) for (const each of this.unexplained(agent)) this.continueThread(each);
    waits.start(call, params, record, remarksOn(match));
    // The call has returned already, but the person still needs to see the request.
    if (!record.outcome && !waits.isAwaited(record)) waits.showUnawaited(record, call.asker, params);
  }

  wait(call: Call, params: AskerParams<"wait">): void {
    const { requests, agents, waits } = this.needs;
    const { id, explanation, blocks } = params;
    const record = id === undefined ? undefined : requests.get(id);
    const subject = record ?? (explanation === undefined ? undefined : this.beingExplained(params));
    const agent = callerAbout(subject, params.agent);
    agents.attach(agent, call.asker);
    if (record && (record.outcome || blocks || explanation !== undefined)) this.adopt(record, agent);
    if (subject && !subject.outcome && owns(agent, subject)) {
      this.continueThread(subject, explanation, this.needs.matcher.picturesOf(params));
    }
    this.needs.matcher.removeUnusedPictures(params, subject);
    if (blocks) for (const each of this.unexplained(agent)) this.continueThread(each);
    call.accepted(id);
    const note = subject ? undefined : this.noteInsteadOfWaiting(agent);
    if (note) this.replyNow(call, agent, { status: "pending", reason: "not_waited", note });
    else waits.start(call, { ...params, agent }, record);
  }

  report(call: Call, { agent: caller, id, status, detail, opensWindows }: AskerParams<"report">): void {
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
      const failed = status === "execute_failed";
      requests.update(record, { report: { status, detail, at: clock.now(), ...(failed && { unseen: true }) } });
      // The person believes that it was done, and the window has probably closed by now.
      if (failed && opensWindows) {
        this.markAsNews(record);
        this.needs.waits.showUnawaited(record, call.asker, { agent, opensWindows, blocks: false });
      }
    }
    requests.markDelivered(record);
    this.replyNow(call, agent, { id, status: "approved", reported: status });
  }

  list(call: Call, { agent }: AskerParams<"list">): void {
    this.needs.agents.attach(agent, call.asker);
    this.replyNow(call, agent, this.needs.inbox.status(agent));
  }

  hook(call: Call, params: AskerParams<"hook">): void {
    const agent = this.needs.hookSessions.agentFor(params);
    if (agent) this.replyNow(call, agent, {});
    else call.reply(plainReply());
  }

  private accept(call: Call, params: AskerParams<"ask">): Match {
    const { matcher, prompts } = this.needs;
    let match: Match | undefined;
    try {
      match = matcher.match(params.prompt ? { ...params, sameTitle: prompts.previousPlan(params.prompt) } : params);
      call.accepted(match.record.request.id);
      return match;
    } finally {
      matcher.removeUnusedPictures(params, match?.record);
    }
  }

  /** The request that an explanation with no id is for. */
  private beingExplained({ agent, explanation, retry }: AskerParams<"wait">): RequestRecord {
    const own = this.needs.requests.active().filter(({ progress }) => speaksFor(agent, progress.owner));
    // The hub before this one may have stored the explanation just before it died.
    const stored = retry && own.find(({ progress }) => progress.thread.some(({ text }) => text === explanation));
    const [owed, ...others] = own.filter(owesExplanation);
    const subject = stored || (others.length === 0 && owed);
    if (!subject) throw new InputError("id is required with explanation.");
    return subject;
  }

  /** An agent with nothing of its own to wait for has most likely left out its conversation's id. */
  private noteInsteadOfWaiting(agent: Agent): string | undefined {
    const { requests, inbox } = this.needs;
    return requests.ownedBy(agent).length === 0 ? inbox.noteOnConversations(agent) : undefined;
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
    const { requests, agents } = this.needs;
    const { owner, deliveredAt } = record.progress;
    const isTaken = agents.isPresent(owner) && !owner.placeholder;
    // A host's prompt ends with its hook, and is never resumed.
    if (owns(agent, record) || deliveredAt !== undefined || isTaken || promptOf(record)) return;
    this.markAsNews(record);
    requests.updateEvenIfUnsaved(record, { owner: agent });
    this.needs.mailboxes.unshareRequest(agent.id, record.request.id);
  }

  /** A window that showed the request before no longer counts as having shown it. */
  private markAsNews(record: RequestRecord): void {
    const { windows } = this.needs;
    record.takenUpAt = windows.nextCreationTime();
    windows.noteRequest(record.takenUpAt);
  }

  private unexplained(agent: Agent): RequestRecord[] {
    return this.needs.requests.ownedBy(agent).filter(owesExplanation);
  }

  private continueThread(record: RequestRecord, explanation?: string, images?: Explanation["images"]): void {
    const before = record.progress.thread;
    const thread = continuedThread(before, explanation, images);
    if (thread.some((each, index) => each !== before[index])) this.needs.requests.update(record, { thread });
  }

  private replyNow(call: Call, agent: Agent, result: Result): void {
    call.reply(this.needs.deliveries.withUpdates(plainReply(result), agent, call.asker));
  }
}
