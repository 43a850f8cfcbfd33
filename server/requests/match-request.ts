import type { AskerParams } from "../protocol/asker-calls.ts";
import { digest } from "../protocol/digest.ts";
import { InputError } from "../protocol/errors.ts";
import { kindOf, parseSpec, type Spec } from "../protocol/kinds/index.ts";
import { limits } from "../protocol/limits.ts";
import { type Agent, type Attachment, decidedByPerson, type RequestRecord } from "../protocol/records.ts";
import { unheardItem } from "./deliveries.ts";
import type { RequestRepository } from "./request-repository.ts";
import type { Store } from "./store.ts";

export interface AdmissionContext {
  ledger: RequestRepository;
  store: Store;
  now: number;
  createdAt: number;
  isPresent(agent: Agent): boolean;
  /** A call waits on it, or its outcome is on its way to one. */
  isClaimed(record: RequestRecord): boolean;
}

type Ask = Omit<AskerParams<"ask">, "spec"> & { spec: Spec; fingerprint: string };

function resumes(record: RequestRecord, ask: Ask, context: AdmissionContext): boolean {
  const { owner } = record.progress;
  const own = owner.id === ask.agent.id;
  if (record.request.fingerprint !== ask.fingerprint || owner.script || context.isClaimed(record)) return false;
  if (!own && context.isPresent(owner)) return false;
  if (!record.outcome) return true;
  const fresh = context.now - record.outcome.at <= limits.replayWithin;
  return fresh && decidedByPerson(record.outcome.status) && (own || !kindOf(ask.spec).authorises);
}

function create(
  ask: Ask,
  { ledger, store, now, createdAt }: AdmissionContext,
  replaced?: RequestRecord,
): RequestRecord {
  if (!replaced && ledger.openOf(ask.agent).length >= limits.openRequests) {
    throw new InputError("This agent has reached the limit of 500 open requests. Withdraw some with report_result.");
  }
  // A conversation goes on even if its earlier rounds were cleared; any other `follows` must exist.
  if (ask.follows !== undefined && !kindOf(ask.spec).continues) ledger.get(ask.follows, "follows");
  const images: Record<string, Attachment> = {};
  for (const [source, id] of Object.entries(ask.images ?? {})) {
    const attachment = store.attachment(id);
    if (attachment) images[source] = attachment;
  }
  const { id, spec, agent, fingerprint, follows } = ask;
  const expiresAt = now + (ask.openFor ?? limits.openFor);
  return ledger.add({ id, spec, agent, fingerprint, follows, images, createdAt, expiresAt });
}

function replace(earlier: RequestRecord, keepDraft: boolean, ask: Ask, context: AdmissionContext): RequestRecord {
  const { ledger, store } = context;
  const record = create(ask, context, earlier);
  const draft = store.readDraft(earlier.request.id);
  // What the person wrote beside the answer still applies when their picks no longer do.
  if (draft) store.saveDraft(ask.id, keepDraft ? draft : { ...draft, value: undefined });
  const { thread } = earlier.progress;
  if (keepDraft && thread.length > 0) ledger.update(record, { thread });
  ledger.withdraw(earlier, { replacedBy: ask.id });
  return record;
}

function admitKeyed(ask: Ask, context: AdmissionContext): RequestRecord {
  const id = `k${digest([ask.agent.project, ask.spec.kind, ask.key])}`;
  const record = context.ledger.find(id);
  if (record && kindOf(ask.spec).authorises && record.request.fingerprint !== ask.fingerprint) {
    throw new InputError(`idempotency_key was already used for other content (request ${id}). Use a new key.`);
  }
  return record ?? create({ ...ask, id }, context);
}

/** Finds the request that an ask means: the same one again, one it resumes or replaces, or a new one. */
export function admit(
  params: AskerParams<"ask">,
  context: AdmissionContext,
): { record: RequestRecord; earlierRound?: boolean } {
  const spec = parseSpec(params.spec);
  const kind = kindOf(spec);
  // A key stands for its content alone, and a conversation's `follows` is not the agent's own argument.
  const terms = params.key === undefined && !kind.continues ? [params.openFor, params.follows] : [];
  const ask = { ...params, spec, fingerprint: digest([params.agent.project, spec, ...terms]) };
  const repeated = context.ledger.find(ask.id);
  if (repeated) return { record: repeated };
  if (ask.key !== undefined) return { record: admitKeyed(ask, context) };
  if (ask.agent.script) return { record: create(ask, context) };

  context.ledger.expireOverdue();
  const active = context.ledger.active();
  const resumable = active.filter((record) => resumes(record, ask, context));
  const resumed = resumable.find((record) => record.progress.owner.id === ask.agent.id) ?? resumable[0];
  if (resumed) return { record: resumed };

  for (const earlier of active.toReversed()) {
    const { request, progress, outcome } = earlier;
    const related = request.spec.kind === spec.kind && request.agent.project === ask.agent.project;
    if (!related || progress.owner.id !== ask.agent.id || context.isClaimed(earlier)) continue;
    const unheardReply = outcome && kind.continues?.(outcome) && context.now - outcome.at <= limits.replayWithin;
    if (unheardReply) return { record: earlier, earlierRound: true };
    const explained = progress.thread.some(({ told }) => told);
    const replacing = !outcome && kind.replaces?.(spec, request.spec, explained);
    // The person has asked something more since, and the agent must hear that before it redraws the card.
    if (replacing && unheardItem(earlier)) return { record: earlier };
    if (replacing) return { record: replace(earlier, replacing.keepDraft, ask, context) };
  }
  return { record: create(ask, context) };
}
