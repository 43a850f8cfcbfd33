import type { AskerParams } from "../protocol/asker-calls.ts";
import type { WakeState } from "../protocol/page-calls.ts";
import { type Agent, sessionAgent } from "../protocol/records.ts";
import { plainReply } from "../protocol/results.ts";
import type { Session } from "../protocol/session.ts";
import { keyOf, type PendingUpdate } from "./deliveries.ts";
import type { Needs } from "./services.ts";
import type { Asker, Call } from "./waits.ts";

interface WaitingHook {
  call: Call;
  /** Names the turn that it waits after. */
  at: number;
  canWake: boolean;
}

/** Holds the one hook that waits for each stopped session, and answers it when there is a reason to wake the agent. */
export class WakeUps {
  private readonly hooks = new Map<string, WaitingHook>();

  constructor(
    private readonly needs: Needs<"sessions" | "agents" | "deliveries" | "mailboxes" | "failed" | "onPresenceChange">,
  ) {}

  canWake(sessionId: string): boolean {
    return this.hooks.get(sessionId)?.canWake ?? false;
  }

  stateOf(session: Session): WakeState {
    const hook = this.hooks.get(session.id);
    const news = this.newsFor(session);
    const wasWoken = news.length > 0 && this.notWokenFor(session, news).length === 0;
    if (!hook) return wasWoken && this.woken(session)?.at === session.at ? "sent" : "none";
    if (!hook.canWake) return "none";
    return wasWoken ? "ignored" : "ready";
  }

  wait(call: Call, { session, at, canWake }: AskerParams<"turnEnded">): void {
    if (this.needs.sessions.find(session)?.at !== at) {
      call.reply(plainReply());
      return;
    }
    this.hooks.get(session)?.call.reply(plainReply());
    this.hooks.set(session, { call, at, canWake });
    this.review();
    this.hookChanged(session);
  }

  detach(asker: Asker): void {
    for (const [id, { call }] of this.hooks) if (call.asker === asker) this.end(id);
  }

  review(): void {
    for (const [id, { at, canWake }] of this.hooks) {
      const session = this.needs.sessions.find(id);
      if (session?.at !== at) this.end(id);
      else if (canWake) this.wakeIfDue(session);
    }
  }

  /** Each answer or message wakes its agent once, so a model that ignores the wake-up is not woken without end. */
  private wakeIfDue(session: Session): void {
    const { mailboxes, failed } = this.needs;
    const news = this.newsFor(session);
    const [first] = this.notWokenFor(session, news);
    if (!first) return;
    const { type, holder, item } = first.item;
    this.end(session.id, type === "message" ? item : holder);
    const woken = { at: session.at, for: news.map(({ item }) => keyOf(item)) };
    try {
      mailboxes.save({ ...mailboxes.open(this.agentOf(session)), woken });
    } catch (error) {
      failed(error);
    }
  }

  /** What the person has done that the agent has not heard. A request that only ran out of time is no reason to wake it. */
  private newsFor(session: Session): PendingUpdate[] {
    return this.needs.deliveries.pendingFor(this.agentOf(session)).filter(({ isFromPerson }) => isFromPerson);
  }

  private agentOf(session: Session): Agent {
    return this.needs.agents.ofSession(session.id) ?? sessionAgent(session);
  }

  private woken({ id }: Session) {
    return this.needs.mailboxes.find(id)?.woken;
  }

  private notWokenFor(session: Session, news: PendingUpdate[]): PendingUpdate[] {
    return news.filter(({ item }) => !this.woken(session)?.for.includes(keyOf(item)));
  }

  private end(sessionId: string, wakeFor?: string): void {
    const hook = this.hooks.get(sessionId);
    this.hooks.delete(sessionId);
    hook?.call.reply(plainReply({ id: wakeFor }));
    this.hookChanged(sessionId);
  }

  private hookChanged(sessionId: string): void {
    const agent = this.needs.agents.ofSession(sessionId);
    if (agent) this.needs.onPresenceChange(agent);
  }
}
