import type { HubReply, Receipt } from "../protocol/asker-calls.ts";
import { jsonBytes, limits } from "../protocol/limits.ts";
import {
  type Agent,
  type Attachment,
  type Message,
  outstandingExplanation,
  type RequestRecord,
} from "../protocol/records.ts";
import type { Update } from "../protocol/results.ts";
import { roleOf } from "../protocol/roles.ts";
import { idsOf, owns } from "./ownership.ts";
import type { Needs } from "./services.ts";
import { answerUpdate, explainUpdate, messageUpdate } from "./updates.ts";

/** One thing that a reply can carry: an answer, an Explain or a message. */
export type DeliveryItem = Receipt[number];

/** Something an agent has not heard yet. */
export interface PendingUpdate {
  item: DeliveryItem;
  at: number;
  /** False for a request that only ran out of time. */
  isFromPerson: boolean;
  update(): Update;
  attachments: Attachment[];
}

export const keyOf = ({ type, holder, item }: DeliveryItem) => `${type}/${holder}/${item ?? ""}`;

const messageItem = (holder: string, { id }: Message): DeliveryItem => ({ type: "message", holder, item: id });

/** The answer, or the Explain, that this request's owner has yet to hear. */
export function unheardItem({ request, progress, outcome }: RequestRecord): DeliveryItem | undefined {
  if (request.turn && outcome?.status !== "answered") return undefined;
  if (outcome) return progress.deliveredAt === undefined ? { type: "answer", holder: request.id } : undefined;
  const explanation = outstandingExplanation(progress.thread);
  return explanation && !explanation.told ? { type: "explain", holder: request.id, item: explanation.id } : undefined;
}

/**
 * Delivers each answer, Explain and message once. A reply holds a lease on what it carries, so no other reply takes it.
 * The asker then says whether a live call got it. If the asker dies first, the lease ends and the item is still there.
 */
export class Deliveries {
  /** One for each item of each reply. Two calls that wait on one request both get its answer. */
  private leases: { key: string; asker: object }[] = [];

  constructor(private readonly needs: Needs<"requests" | "mailboxes" | "secrets" | "waits" | "failed">) {}

  isLeased(item: DeliveryItem | undefined): boolean {
    const key = item && keyOf(item);
    return this.leases.some((lease) => lease.key === key);
  }

  lease(item: DeliveryItem, asker: object): void {
    this.leases.push({ key: keyOf(item), asker });
  }

  /** What this agent has yet to hear of a request: as its owner, or as a second asker of its key. */
  itemFor(agent: Agent, record: RequestRecord): DeliveryItem | undefined {
    if (owns(agent, record)) return unheardItem(record);
    const { id } = record.request;
    const isShared = record.outcome && this.needs.mailboxes.sharedRequests(agent.id).includes(id);
    return isShared ? { type: "answer", holder: id, item: agent.id } : undefined;
  }

  pendingFor(agent: Agent): PendingUpdate[] {
    if (!roleOf(agent).comesBack) return [];
    return [...this.requestUpdates(agent), ...this.messages(agent)].sort((a, b) => a.at - b.at);
  }

  messages(agent: Agent): PendingUpdate[] {
    const queued = idsOf(agent).flatMap((id) =>
      this.needs.mailboxes.queued(id).map((message) => ({
        item: messageItem(id, message),
        at: message.sentAt,
        isFromPerson: true,
        update: () => messageUpdate(message),
        attachments: message.attachments,
      })),
    );
    // Later messages wait behind one that is under way, which might yet come back.
    return queued.some(({ item }) => this.isLeased(item)) ? [] : queued;
  }

  /** Adds the agent's updates to a reply, as far as there is room. The rest rides on the next one. */
  withUpdates(own: HubReply, agent: Agent, asker: object): HubReply {
    const { secrets } = this.needs;
    const reply = { ...own, result: secrets.addTo(own.result, agent) };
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
      updates.push(update.kind === "answer" ? secrets.addTo(update, agent) : update);
      reply.receipt.push(item);
      reply.attachments.push(...attachments);
    }
    return updates.length > 0 ? { ...reply, result: { ...reply.result, updates } } : reply;
  }

  markHeard(receipt: Receipt): void {
    for (const item of receipt) {
      try {
        this.markDelivered(item);
      } catch (error) {
        // The loop goes on: the agent heard the other items too, and a lease left on a message would hold up later ones.
        this.needs.failed(error);
      }
      this.leases = this.leases.filter(({ key }) => key !== keyOf(item));
    }
  }

  /** The reply reached no live call. Another reply may still carry the same items. */
  release(receipt: Receipt, asker: object): void {
    for (const key of receipt.map(keyOf)) {
      const place = this.leases.findIndex((lease) => lease.key === key && lease.asker === asker);
      if (place >= 0) this.leases.splice(place, 1);
    }
  }

  /** The host cancelled the call after its result was written, so the model may never have seen what it carried. */
  doubt(receipt: Receipt): void {
    const { requests, mailboxes } = this.needs;
    for (const { type, holder, item } of receipt) {
      const record = type === "message" ? undefined : requests.find(holder);
      if (type === "message") mailboxes.queueAgain(holder, item ?? "");
      // A report shows that the approval was heard after all.
      if (!record || record.progress.report) continue;
      if (type === "explain") this.setTold(record, item, false);
      else if (item === undefined) requests.markDoubted(record);
      else mailboxes.shareRequest(item, holder);
    }
  }

  releaseAll(asker: object): void {
    this.leases = this.leases.filter((lease) => lease.asker !== asker);
  }

  private requestUpdates(agent: Agent): PendingUpdate[] {
    const { requests, mailboxes, waits } = this.needs;
    const own = requests.ownedBy(agent).filter((record) => !waits.isAwaited(record));
    const shared = mailboxes
      .sharedRequests(agent.id)
      .flatMap((id) => requests.find(id) ?? [])
      .filter((record) => !owns(agent, record) && !record.progress.report);
    return [...own, ...shared].flatMap((record) => {
      const item = this.itemFor(agent, record);
      if (!item || this.isLeased(item)) return [];
      const { request, outcome } = record;
      const update = () => (outcome ? answerUpdate(record, { isOwner: owns(agent, record) }) : explainUpdate(record));
      const isFromPerson = outcome?.status !== "expired";
      return {
        item,
        at: outcome?.at ?? request.createdAt,
        isFromPerson,
        update,
        attachments: outcome?.attachments ?? [],
      };
    });
  }

  private markDelivered({ type, holder, item }: DeliveryItem): void {
    const { requests, mailboxes } = this.needs;
    const record = type === "message" ? undefined : requests.find(holder);
    if (type === "message") mailboxes.markDelivered(holder, item ?? "");
    if (!record) return;
    if (type === "explain") this.setTold(record, item, true);
    else if (item === undefined) requests.markDelivered(record);
    else mailboxes.unshareRequest(item, holder);
  }

  private setTold(record: RequestRecord, explanationId: string | undefined, told: boolean): void {
    const thread = record.progress.thread.map((each) =>
      each.id === explanationId && !each.closed ? { ...each, told } : each,
    );
    this.needs.requests.updateEvenIfUnsaved(record, { thread });
  }
}
