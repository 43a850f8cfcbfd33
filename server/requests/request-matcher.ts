import type { AskerParams } from "../protocol/asker-calls.ts";
import { digest } from "../protocol/digest.ts";
import { InputError } from "../protocol/errors.ts";
import { kindOf, moveDraft, parseSpec, type Spec } from "../protocol/kinds/index.ts";
import { limits } from "../protocol/limits.ts";
import {
  type Attachment,
  copiedPictures,
  decidedByPerson,
  type Outcome,
  type RequestRecord,
  type StoredRequest,
} from "../protocol/records.ts";
import { roleOf } from "../protocol/roles.ts";
import { unheardItem } from "./deliveries.ts";
import { owns, speaksFor } from "./ownership.ts";
import { placeInThread } from "./rounds.ts";
import type { Needs } from "./services.ts";

type Ask = Omit<AskerParams<"ask">, "spec"> & { spec: Spec; fingerprint: string; pictures: StoredRequest["images"] };

export interface Match {
  record: RequestRecord;
  /** The record is an earlier round whose reply the agent has not heard, and the new one is not shown. */
  earlierRound?: boolean;
  /** The key names a request with other content than this ask has. */
  contentDiffers?: boolean;
}

function readAsk(params: AskerParams<"ask">, pictures: StoredRequest["images"]): Ask {
  const spec = parseSpec(params.spec);
  // Under a key only the content must match. In an exchange, popask sets `follows`, so a repeated ask may differ in it.
  const terms = params.key === undefined && !kindOf(spec).continues ? [params.openFor, params.follows] : [];
  const identity = kindOf(spec).identity?.(spec) ?? spec;
  return { ...params, spec, pictures, fingerprint: digest([params.agent.project, identity, ...terms]) };
}

/** Finds the request that an ask means: the same one again, one that it resumes or replaces, or a new one. */
export class RequestMatcher {
  constructor(
    private readonly needs: Needs<
      "requests" | "agents" | "waits" | "deliveries" | "windows" | "prompts" | "store" | "clock"
    >,
  ) {}

  match(params: AskerParams<"ask">): Match {
    const { requests } = this.needs;
    const sameTitle = params.prompt ? this.needs.prompts.previousPlan(params.prompt) : params.sameTitle;
    const ask = readAsk({ ...params, sameTitle }, this.picturesOf(params));
    const repeated = requests.find(ask.id);
    if (repeated) return { record: repeated };
    if (ask.key !== undefined) return this.byKey(ask);
    if (!roleOf(ask.agent).comesBack) return { record: this.create(ask) };

    requests.expireOverdue();
    const resumable = requests.active().filter((record) => this.resumes(record, ask));
    const resumed = resumable.find((record) => owns(ask.agent, record)) ?? resumable[0];
    if (resumed) return { record: resumed };
    return this.inPlaceOfEarlier(ask) ?? { record: this.create(ask) };
  }

  picturesOf({ images = {} }: Pick<AskerParams<"ask">, "images">): StoredRequest["images"] {
    const pictures: Record<string, Attachment> = {};
    for (const [source, id] of Object.entries(images)) {
      const attachment = this.needs.store.attachment(id);
      if (attachment) pictures[source] = attachment;
    }
    return pictures;
  }

  /** The asker copies pictures before it knows whether they are needed. This deletes those that were not. */
  removeUnusedPictures({ images = {} }: Pick<AskerParams<"ask">, "images">, record?: RequestRecord): void {
    const used = record ? copiedPictures(record).map(({ id }) => id) : [];
    for (const id of Object.values(images)) if (!used.includes(id)) this.needs.store.removeAttachment(id);
  }

  private byKey(ask: Ask): Match {
    const id = `k${digest([ask.agent.project, ask.spec.kind, ask.key])}`;
    const record = this.needs.requests.find(id);
    if (!record) return { record: this.create({ ...ask, id }) };
    const contentDiffers = !this.hasSameContent(record, ask);
    if (contentDiffers && kindOf(ask.spec).authorises) {
      throw new InputError(`idempotency_key was already used for other content (request ${id}). Use a new key.`);
    }
    return { record, contentDiffers };
  }

  /** The same words can name a picture whose file has changed since. */
  private hasSameContent({ request }: RequestRecord, ask: Ask): boolean {
    if (request.fingerprint !== ask.fingerprint) return false;
    return Object.keys({ ...request.images, ...ask.pictures }).every((source) => {
      const [shown, asked] = [request.images[source], ask.pictures[source]];
      return shown !== undefined && asked !== undefined && this.needs.store.haveSameBytes(shown, asked);
    });
  }

  private resumes(record: RequestRecord, ask: Ask): boolean {
    const { progress, outcome } = record;
    const isOwn = owns(ask.agent, record);
    if (!roleOf(progress.owner).comesBack || progress.mayRepeat || this.isClaimed(record)) return false;
    if (!this.hasSameContent(record, ask)) return false;
    if (!isOwn && this.needs.agents.isPresent(progress.owner)) return false;
    if (!outcome) return true;
    return this.isRecent(outcome) && decidedByPerson(outcome.status) && (isOwn || !kindOf(ask.spec).authorises);
  }

  /** Replaces the agent's earlier request of this kind, or gives that request if the agent must hear its news first. */
  private inPlaceOfEarlier(ask: Ask): Match | undefined {
    const kind = kindOf(ask.spec);
    for (const earlier of this.needs.requests.ownedBy(ask.agent).toReversed()) {
      const { request, progress, outcome } = earlier;
      const related = request.spec.kind === ask.spec.kind && request.agent.project === ask.agent.project;
      if (!related || request.turn || this.isClaimed(earlier)) continue;
      const isUnheardReply = kind.continues && outcome && decidedByPerson(outcome.status) && !progress.mayRepeat;
      if (isUnheardReply && this.isRecent(outcome)) return { record: earlier, earlierRound: true };
      if (outcome) continue;
      const explained = progress.thread.some(({ told }) => told);
      // With the same words, only a picture can have changed, and the old one must not stay on show.
      const onlyPicturesDiffer = request.fingerprint === ask.fingerprint;
      const replacing =
        kind.replaces?.(ask.spec, request.spec, explained) ?? (onlyPicturesDiffer && { keepThread: true });
      if (!replacing) continue;
      // The person has asked something more since, and the agent must hear that before it redraws the card.
      return { record: unheardItem(earlier) ? earlier : this.replace(earlier, ask, replacing.keepThread) };
    }
    return undefined;
  }

  private replace(earlier: RequestRecord, ask: Ask, keepThread: boolean): RequestRecord {
    const { requests, store } = this.needs;
    const record = this.add(ask);
    const draft = store.readDraft(earlier.request.id);
    if (draft) store.saveDraft(ask.id, moveDraft(draft, earlier.request.spec, ask.spec));
    const { thread } = earlier.progress;
    if (keepThread && thread.length > 0) requests.update(record, { thread });
    requests.withdraw(earlier, { replacedBy: ask.id });
    return record;
  }

  private create(ask: Ask): RequestRecord {
    if (this.needs.requests.openOf(ask.agent).length >= limits.openRequests) {
      throw new InputError("This agent has reached the limit of 500 open requests. Withdraw some with report_result.");
    }
    return this.add(ask);
  }

  private add(ask: Ask): RequestRecord {
    const { requests, windows, clock } = this.needs;
    const place = placeInThread(requests, ask);
    const { id, spec, agent, fingerprint, prompt, pictures: images } = ask;
    const createdAt = windows.nextCreationTime();
    const expiresAt = clock.now() + (ask.openFor ?? limits.openFor);
    const record = requests.add({ id, spec, agent, fingerprint, ...place, prompt, images, createdAt, expiresAt });
    this.withdrawRevised(ask);
    return record;
  }

  /** An approval that its agent has revised must not be approved any more. */
  private withdrawRevised({ spec, agent, follows = "" }: Ask): void {
    const { requests, agents } = this.needs;
    const earlier = requests.find(follows);
    if (!kindOf(spec).authorises || earlier?.request.spec.kind !== spec.kind) return;
    const isLeftHere = !agents.isPresent(earlier.progress.owner) && earlier.request.agent.project === agent.project;
    if (speaksFor(agent, earlier.progress.owner) || isLeftHere) requests.withdraw(earlier, { why: "revised" });
  }

  /** A call waits on it, or its outcome is on its way to one. */
  private isClaimed(record: RequestRecord): boolean {
    return this.needs.waits.isAwaited(record) || this.needs.deliveries.isLeased(unheardItem(record));
  }

  private isRecent(outcome: Outcome): boolean {
    return this.needs.clock.now() - outcome.at <= limits.replayWithin;
  }
}
