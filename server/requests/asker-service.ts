import type { AskerParams } from "../protocol/asker-calls.ts";
import type { Decision } from "../protocol/result-fields.ts";
import { joinNotes } from "../protocol/results.ts";
import { roleOf } from "../protocol/roles.ts";
import { beingExplained, closeUnexplained, continueThread } from "./explanations.ts";
import { adopt, callerAbout, owns } from "./ownership.ts";
import type { Match } from "./request-matcher.ts";
import type { Needs } from "./services.ts";
import type { Call, Remarks } from "./waits.ts";

const ONLY_CONTEXT = "An earlier decision is context. It does not approve any new action.";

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

/** Asking, and waiting for the answer. */
export class AskerService {
  constructor(
    private readonly needs: Needs<
      "requests" | "agents" | "mailboxes" | "windows" | "statusList" | "matcher" | "waits" | "onAsk"
    >,
  ) {}

  ask(call: Call, sent: AskerParams<"ask">): void {
    const { requests, agents, mailboxes, waits } = this.needs;
    const agent = agents.enter(sent.agent, call.asker);
    const params = { ...sent, agent };
    const match = this.accept(call, params);
    const { record } = match;
    adopt(this.needs, record, agent);
    // An agent that has asked by the same key as a present owner hears the outcome too.
    if (!owns(agent, record) && roleOf(agent).comesBack) mailboxes.shareRequest(agent.id, record.request.id);
    this.needs.onAsk(record, agent);
    if (params.blocks && !params.retry) closeUnexplained(requests, agent);
    waits.start(call, params, record, remarksOn(match));
    // The call has returned already, but the person still needs to see the request.
    if (!record.outcome && !waits.isAwaited(record)) waits.showUnawaited(record, call.asker, params);
  }

  wait(call: Call, sent: AskerParams<"wait">): void {
    const { requests, agents, statusList, matcher, waits } = this.needs;
    const params = { ...sent, agent: agents.enter(sent.agent, call.asker) };
    const { id, explanation, blocks } = params;
    // A wake-up for a message names the message.
    const reader = id === undefined || requests.find(id) ? undefined : statusList.recipientOf(id);
    if (reader) {
      waits.replyNow(call, reader, { note: "The message is in `updates`, unless you have been given it already." });
      return;
    }
    const record = id === undefined ? undefined : requests.get(id);
    const subject = record ?? (explanation === undefined ? undefined : beingExplained(requests, params));
    const agent = callerAbout(subject, params.agent);
    agents.attach(agent, call.asker);
    if (record && (record.outcome || blocks || explanation !== undefined)) adopt(this.needs, record, agent);
    if (subject && !subject.outcome && owns(agent, subject)) {
      continueThread(requests, subject, explanation, matcher.picturesOf(params));
    }
    matcher.removeUnusedPictures(params, subject);
    if (blocks) closeUnexplained(requests, agent);
    call.accepted(id);
    // An agent with nothing of its own to wait for has most likely left out its conversation's id.
    const note = subject || requests.ownedBy(agent).length > 0 ? undefined : statusList.noteOnConversations(agent);
    if (note) waits.replyNow(call, agent, { status: "pending", reason: "not_waited", note });
    else waits.start(call, { ...params, agent }, record);
  }

  list(call: Call, params: AskerParams<"list">, decisions?: Decision[]): void {
    const { agents, statusList, waits } = this.needs;
    const agent = agents.enter(params.agent, call.asker);
    const status = statusList.status(agent);
    const note = joinNotes(status.note, Boolean(decisions?.length) && ONLY_CONTEXT);
    waits.replyNow(call, agent, { ...status, decisions, note });
  }

  private accept(call: Call, params: AskerParams<"ask">): Match {
    const { matcher } = this.needs;
    let match: Match | undefined;
    try {
      match = matcher.match(params);
      call.accepted(match.record.request.id);
      return match;
    } finally {
      matcher.removeUnusedPictures(params, match?.record);
    }
  }
}
