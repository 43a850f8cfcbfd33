import type { AskerParams } from "../protocol/asker-calls.ts";
import { limits, SECOND } from "../protocol/limits.ts";
import { type RequestRecord, sessionAgent } from "../protocol/records.ts";
import type { Session } from "../protocol/session.ts";
import type { Needs } from "./services.ts";
import type { Asker } from "./waits.ts";

/** The notifier takes another second, in which it gathers other news. */
const TELL_AFTER = 19 * SECOND;
/** A page that has just been typed in needs this long to save its draft. */
const LAST_DRAFT_WITHIN = 2 * SECOND;

const isBlank = (value: unknown): boolean =>
  typeof value === "object" && value !== null ? Object.values(value).every(isBlank) : !value;

/** The card of each stopped turn: a request that holds the agent's last message, and whose answer is the reply. */
export class Turns {
  private readonly leaving = new Set<string>();

  constructor(
    private readonly needs: Needs<"requests" | "sessions" | "desktopNotifier" | "store" | "clock" | "failed">,
  ) {}

  cardOf(sessionId: string): RequestRecord | undefined {
    return this.cards().findLast(({ request }) => request.agent.id === sessionId && this.isLatest(request));
  }

  add({ id, session: sessionId, at, message }: AskerParams<"turnEnded">, { desktop }: Asker): void {
    const { requests, sessions, clock } = this.needs;
    sessions.refresh();
    const session = sessions.find(sessionId);
    if (session?.at !== at) return;
    const record = requests.find(id) ?? (message === undefined ? undefined : this.create(id, session, message));
    if (record && !record.progress.hasStood) clock.at(at + TELL_AFTER, () => this.tell(record, session, desktop));
  }

  /** Takes down each card whose turn is no longer its session's latest. */
  review(): void {
    const { requests, sessions, clock } = this.needs;
    for (const record of this.cards()) {
      const { request } = record;
      if (!record.outcome && !this.isLatest(request)) {
        const why = sessions.find(request.agent.id) ? "turn_overtaken" : "session_ended";
        requests.settle(record, { status: "withdrawn", why }, { evenIfUnsaved: true });
      }
      if (record.outcome?.status !== "withdrawn" || this.leaving.has(request.id)) continue;
      this.leaving.add(request.id);
      clock.at(record.outcome.at + LAST_DRAFT_WITHIN, () => this.clearAway(record));
    }
  }

  private cards(): RequestRecord[] {
    return this.needs.requests.active().filter(({ request }) => request.turn);
  }

  private isLatest({ agent, turn }: RequestRecord["request"]): boolean {
    return this.needs.sessions.find(agent.id)?.at === turn?.at;
  }

  private create(id: string, session: Session, summary: string): RequestRecord {
    const now = this.needs.clock.now();
    return this.needs.requests.add({
      id,
      spec: { kind: "feedback", summary },
      agent: sessionAgent(session),
      turn: { at: session.at, failed: session.state === "failed" },
      createdAt: now,
      expiresAt: now + limits.openFor,
      fingerprint: id,
      images: {},
    });
  }

  private tell(record: RequestRecord, session: Session, desktop: Asker["desktop"]): void {
    const { requests, desktopNotifier } = this.needs;
    const { id, agent, turn } = record.request;
    // An agent that has stopped to wait for an answer has called for the person already.
    if (record.outcome || record.progress.hasStood || requests.openOf(agent).length > 0) return;
    requests.updateEvenIfUnsaved(record, { hasStood: true });
    const what = [turn?.failed ? "Failed" : "Stopped", session.said].filter(Boolean).join(": ");
    if (desktop) desktopNotifier.add(id, { record, what, desktop, isCurrent: () => !record.outcome });
  }

  /** A card that got no reply leaves the disk, unless the person had written something on it. */
  private clearAway(record: RequestRecord): void {
    const { requests, store, failed } = this.needs;
    const { id } = record.request;
    try {
      const { comments, files, value } = store.readDraft(id) ?? {};
      requests.markDelivered(record);
      if (isBlank([comments, files, value])) requests.remove(id);
    } catch (error) {
      failed(error);
    }
    this.leaving.delete(id);
  }
}
