import { kindOf, titleOf } from "../protocol/kinds/index.ts";
import type { AgentView, SessionView, Summary } from "../protocol/page-calls.ts";
import { agentOf, canExplain, type Mailbox, promptOf, type RequestRecord, statusOf } from "../protocol/records.ts";
import { isAsked, type RequestState } from "../protocol/request-state.ts";
import { roleOf } from "../protocol/roles.ts";
import type { Session } from "../protocol/session.ts";
import type { Needs } from "./services.ts";

/** Requests and agents as the person is told of them. */
export class PageViews {
  constructor(private readonly needs: Needs<"requests" | "agents" | "sessions" | "turns" | "waits" | "wakeUps">) {}

  /** The one place that derives a request's state. */
  stateOf(record: RequestRecord): RequestState {
    const { agents, waits, wakeUps } = this.needs;
    const { owner, deliveredAt } = record.progress;
    if (deliveredAt !== undefined) return "delivered";
    if (record.outcome) return agents.isPresent(owner) ? "saved" : "uncollected";
    if (waits.isListenedFor(record) || wakeUps.canWake(owner.id)) return "awaited";
    return agents.isPresent(owner) ? "unawaited" : "abandoned";
  }

  /** The open requests whose agents are there, oldest first. A stopped turn asks nothing, so it is not among them. */
  asked(): RequestRecord[] {
    return this.needs.requests.active().filter((record) => !record.request.turn && isAsked(this.stateOf(record)));
  }

  summary(record: RequestRecord): Summary {
    const { request, progress, outcome } = record;
    const thread = progress.thread.map(({ told, closed, text }) => `${told ? 1 : 0}${closed ? 1 : 0}${text ? 1 : 0}`);
    return {
      id: request.id,
      kind: request.spec.kind,
      title: titleOf(request.spec),
      agent: { ...agentOf(record), project: request.agent.project },
      createdAt: request.createdAt,
      expiresAt: request.expiresAt,
      status: statusOf(record),
      state: this.stateOf(record),
      mayRepeat: progress.mayRepeat === true,
      continues: Boolean(outcome && !request.turn && kindOf(request.spec).continues?.(outcome)),
      canExplain: canExplain(record),
      prompt: promptOf(record),
      turn: request.turn,
      sourceMoved: progress.sourceMoved,
      replacedBy: outcome?.replacedBy,
      reported: progress.report?.status,
      failureUnseen: progress.report?.unseen === true,
      revision: [statusOf(record), progress.report?.at, progress.corrections?.length, ...thread].join(),
    };
  }

  /** Gives `undefined` for a script or a hook, which the page does not list. */
  agent({ agent, messages }: Mailbox): AgentView | undefined {
    const { agents, sessions, wakeUps } = this.needs;
    if (!roleOf(agent).comesBack) return undefined;
    if (agent.role !== "session") return { agent, messages, present: agents.isAttached(agent.id) };
    const session = sessions.find(agent.id);
    if (!session) return { agent, messages, present: false };
    const present = session.hooksReachModel || agents.isAttached(agent.id) || wakeUps.canWake(agent.id);
    return { agent, messages, present, session: this.session(session) };
  }

  private session(session: Session): SessionView {
    const { id, state, since, said, terminal, reportsTurns = false } = session;
    const card = this.needs.turns.cardOf(id)?.request.id;
    const wake = this.needs.wakeUps.stateOf(session);
    return { state, since, said, card, wake, reportsTurns, hasTerminal: terminal !== undefined };
  }
}
