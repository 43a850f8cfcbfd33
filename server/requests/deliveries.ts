import type { HubReply, Receipt } from "../protocol/asker-calls.ts";
import { shortTitleOf } from "../protocol/kinds/index.ts";
import { jsonBytes, limits } from "../protocol/limits.ts";
import { type Agent, type Attachment, outstandingExplanation, type RequestRecord } from "../protocol/records.ts";
import { messageUpdate, resultOf, type Update } from "../protocol/results.ts";
import type { Mailboxes } from "./mailboxes.ts";
import type { RequestRepository } from "./request-repository.ts";

/** One thing that a reply can carry: an answer, an Explain or a message. */
export type DeliveryItem = Receipt[number];

/** Something an agent has not heard yet. */
export interface PendingUpdate {
  item: DeliveryItem;
  at: number;
  update(): Update;
  attachments: Attachment[];
}

interface Needs {
  requests: RequestRepository;
  mailboxes: Mailboxes;
  isAwaited(record: RequestRecord): boolean;
}

const EXPLAIN_NEXT = "Nothing is decided yet: call await_decision with this id and an `explanation`.";

const keyOf = ({ type, holder, item }: DeliveryItem) => `${type}/${holder}/${item ?? ""}`;

/** The answer, or the Explain, that this request's agent has yet to hear. */
export function unheardItem({ request, progress, outcome }: RequestRecord): DeliveryItem | undefined {
  if (outcome) return progress.deliveredAt === undefined ? { type: "answer", holder: request.id } : undefined;
  const explanation = outstandingExplanation(progress.thread);
  return explanation && !explanation.told ? { type: "explain", holder: request.id, item: explanation.id } : undefined;
}

/**
 * Delivers each answer, Explain and message once. A reply holds a lease on what it carries, so no other reply takes it.
 * The asker then says whether a live call got it. If the asker dies first, the lease ends and the item is still there.
 */
export class Deliveries {
  private readonly leases = new Map<string, object>();

  constructor(private readonly needs: Needs) {}

  isLeased(item: DeliveryItem | undefined): boolean {
    return item !== undefined && this.leases.has(keyOf(item));
  }

  lease(item: DeliveryItem, asker: object): void {
    this.leases.set(keyOf(item), asker);
  }

  pendingFor(agent: Agent): PendingUpdate[] {
    if (agent.script) return [];
    return [...this.requestUpdates(agent), ...this.messages(agent)].sort((a, b) => a.at - b.at);
  }

  messages(agent: Agent): PendingUpdate[] {
    const pending = this.needs.mailboxes.queued(agent.id).map((message) => ({
      item: { type: "message" as const, holder: agent.id, item: message.id },
      at: message.sentAt,
      update: () => messageUpdate(message),
      attachments: message.attachments,
    }));
    // Later messages wait behind one that is under way, which might yet come back.
    return pending.some(({ item }) => this.isLeased(item)) ? [] : pending;
  }

  /** Adds the agent's updates to a reply, as far as there is room. The rest rides on the next one. */
  withUpdates(reply: HubReply, agent: Agent, asker: object): HubReply {
    const pending = this.pendingFor(agent).filter(({ item }) => item.holder !== reply.result.id);
    if (pending.length === 0) return reply;
    const updates: Update[] = [];
    let room = limits.answerBytes - jsonBytes(reply.result);
    const hasOwnAnswer = reply.receipt.length > 0;
    for (const { item, update: build, attachments } of pending) {
      const update = build();
      room -= jsonBytes(update);
      if (room < 0 && (updates.length > 0 || hasOwnAnswer)) break;
      this.lease(item, asker);
      updates.push(update);
      reply.receipt.push(item);
      reply.attachments.push(...attachments);
    }
    return updates.length > 0 ? { ...reply, result: { ...reply.result, updates } } : reply;
  }

  close(receipt: Receipt, delivered: boolean): void {
    for (const item of receipt) {
      try {
        if (delivered) this.markDelivered(item);
      } finally {
        this.leases.delete(keyOf(item));
      }
    }
  }

  releaseAll(asker: object): void {
    for (const [key, holder] of this.leases) if (holder === asker) this.leases.delete(key);
  }

  private requestUpdates(agent: Agent): PendingUpdate[] {
    return this.needs.requests.ownedBy(agent).flatMap((record) => {
      const item = unheardItem(record);
      if (!item || this.isLeased(item) || this.needs.isAwaited(record)) return [];
      const { request, outcome, progress } = record;
      const explain = () => ({
        ...resultOf(record, "explanation_requested", outstandingExplanation(progress.thread)),
        next: EXPLAIN_NEXT,
      });
      const result = () => (outcome ? resultOf(record) : explain());
      const update = (): Update => ({ kind: "answer", title: shortTitleOf(request.spec), ...result() });
      return { item, at: outcome?.at ?? request.createdAt, update, attachments: outcome?.attachments ?? [] };
    });
  }

  private markDelivered({ type, holder, item = "" }: DeliveryItem): void {
    if (type === "message") {
      this.needs.mailboxes.markDelivered(holder, item);
      return;
    }
    const record = this.needs.requests.find(holder);
    if (!record) return;
    if (type === "answer") this.needs.requests.markDelivered(record);
    else {
      const thread = record.progress.thread.map((each) => (each.id === item ? { ...each, told: true } : each));
      this.needs.requests.updateEvenIfUnsaved(record, { thread });
    }
  }
}
