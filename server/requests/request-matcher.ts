import type { AskerParams } from "../protocol/asker-calls.ts";
import { digest } from "../protocol/digest.ts";
import { InputError } from "../protocol/errors.ts";
import { kindOf, parseSpec, type Spec } from "../protocol/kinds/index.ts";
import { limits } from "../protocol/limits.ts";
import { type Attachment, decidedByPerson, type Outcome, type RequestRecord } from "../protocol/records.ts";
import type { Agents } from "./agents.ts";
import type { Clock } from "./clock.ts";
import { type Deliveries, unheardItem } from "./deliveries.ts";
import { owns } from "./ownership.ts";
import type { RequestRepository } from "./request-repository.ts";
import type { Store } from "./store.ts";
import type { Waits } from "./waits.ts";
import type { WindowPolicy } from "./window-policy.ts";

interface Needs {
  requests: RequestRepository;
  agents: Agents;
  waits: Waits;
  deliveries: Deliveries;
  windows: WindowPolicy;
  store: Store;
  clock: Clock;
}

type Ask = Omit<AskerParams<"ask">, "spec"> & { spec: Spec; fingerprint: string };

interface Match {
  record: RequestRecord;
  /** The record is an earlier round whose reply the agent has not heard, and the new one is not shown. */
  earlierRound?: boolean;
}

function readAsk(params: AskerParams<"ask">): Ask {
  const spec = parseSpec(params.spec);
  // A key stands for its content alone, and a conversation's `follows` is not the agent's own argument.
  const terms = params.key === undefined && !kindOf(spec).continues ? [params.openFor, params.follows] : [];
  return { ...params, spec, fingerprint: digest([params.agent.project, spec, ...terms]) };
}

/** Finds the request that an ask means: the same one again, one that it resumes or replaces, or a new one. */
export class RequestMatcher {
  constructor(private readonly needs: Needs) {}

  match(params: AskerParams<"ask">): Match {
    const { requests } = this.needs;
    const ask = readAsk(params);
    const repeated = requests.find(ask.id);
    if (repeated) return { record: repeated };
    if (ask.key !== undefined) return { record: this.byKey(ask) };
    if (ask.agent.script) return { record: this.create(ask) };

    requests.expireOverdue();
    const resumable = requests.active().filter((record) => this.resumes(record, ask));
    const resumed = resumable.find((record) => owns(ask.agent, record)) ?? resumable[0];
    if (resumed) return { record: resumed };
    return this.inPlaceOfEarlier(ask) ?? { record: this.create(ask) };
  }

  private byKey(ask: Ask): RequestRecord {
    const id = `k${digest([ask.agent.project, ask.spec.kind, ask.key])}`;
    const record = this.needs.requests.find(id);
    if (record && kindOf(ask.spec).authorises && record.request.fingerprint !== ask.fingerprint) {
      throw new InputError(`idempotency_key was already used for other content (request ${id}). Use a new key.`);
    }
    return record ?? this.create({ ...ask, id });
  }

  private resumes(record: RequestRecord, ask: Ask): boolean {
    const { request, progress, outcome } = record;
    const isOwn = owns(ask.agent, record);
    if (request.fingerprint !== ask.fingerprint || progress.owner.script || this.isClaimed(record)) return false;
    if (!isOwn && this.needs.agents.isPresent(progress.owner)) return false;
    if (!outcome) return true;
    return this.isRecent(outcome) && decidedByPerson(outcome.status) && (isOwn || !kindOf(ask.spec).authorises);
  }

  /** The agent's own request of the same kind, if this ask replaces it or must first hear from it. */
  private inPlaceOfEarlier(ask: Ask): Match | undefined {
    const kind = kindOf(ask.spec);
    for (const earlier of this.needs.requests.ownedBy(ask.agent).toReversed()) {
      const { request, progress, outcome } = earlier;
      const related = request.spec.kind === ask.spec.kind && request.agent.project === ask.agent.project;
      if (!related || this.isClaimed(earlier)) continue;
      if (outcome && kind.continues?.(outcome) && this.isRecent(outcome))
        return { record: earlier, earlierRound: true };
      const explained = progress.thread.some(({ told }) => told);
      const replacing = !outcome && kind.replaces?.(ask.spec, request.spec, explained);
      if (!replacing) continue;
      // The person has asked something more since, and the agent must hear that before it redraws the card.
      return { record: unheardItem(earlier) ? earlier : this.replace(earlier, ask, replacing.keepDraft) };
    }
    return undefined;
  }

  private replace(earlier: RequestRecord, ask: Ask, keepDraft: boolean): RequestRecord {
    const { requests, store } = this.needs;
    const record = this.add(ask);
    const draft = store.readDraft(earlier.request.id);
    // What the person wrote beside the answer still applies when their picks no longer do.
    if (draft) store.saveDraft(ask.id, keepDraft ? draft : { ...draft, value: undefined });
    const { thread } = earlier.progress;
    if (keepDraft && thread.length > 0) requests.update(record, { thread });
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
    const { requests, store, windows, clock } = this.needs;
    // A conversation goes on even if its earlier rounds were cleared; any other `follows` must exist.
    if (ask.follows !== undefined && !kindOf(ask.spec).continues) requests.get(ask.follows, "follows");
    const images: Record<string, Attachment> = {};
    for (const [source, id] of Object.entries(ask.images ?? {})) {
      const attachment = store.attachment(id);
      if (attachment) images[source] = attachment;
    }
    const { id, spec, agent, fingerprint, follows } = ask;
    const createdAt = windows.nextCreationTime();
    const expiresAt = clock.now() + (ask.openFor ?? limits.openFor);
    return requests.add({ id, spec, agent, fingerprint, follows, images, createdAt, expiresAt });
  }

  /** A call waits on it, or its outcome is on its way to one. */
  private isClaimed(record: RequestRecord): boolean {
    return this.needs.waits.isAwaited(record) || this.needs.deliveries.isLeased(unheardItem(record));
  }

  private isRecent(outcome: Outcome): boolean {
    return this.needs.clock.now() - outcome.at <= limits.replayWithin;
  }
}
