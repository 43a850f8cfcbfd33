import type { AskerParams } from "../protocol/asker-calls.ts";
import { kindOf, type Spec } from "../protocol/kinds/index.ts";
import { decidedByPerson, type RequestRecord, type StoredRequest, statusOf } from "../protocol/records.ts";
import type { EarlierSnapshot } from "../protocol/snapshot.ts";
import type { RequestRepository } from "./request-repository.ts";

type Links = AskerParams<"lastSnapshot">;

function wasSentBack({ request, outcome }: RequestRecord): boolean {
  const fields = kindOf(request.spec).fields(request, outcome);
  return "changes_requested" in fields && fields.changes_requested === true;
}

/** A version that was withdrawn or has expired stands for the one before it, which is the last that the person judged. */
function lastJudged(requests: RequestRepository, record: RequestRecord | undefined): RequestRecord | undefined {
  return !record || decidedByPerson(statusOf(record)) ? record : requests.find(record.request.follows ?? "");
}

/** The round before a new approval: the one that it names, or the one with its title if changes to that were requested. */
function lastRound(requests: RequestRepository, { follows, sameTitle = "" }: Links): StoredRequest | undefined {
  const earlier = lastJudged(requests, requests.find(follows ?? sameTitle));
  return earlier && (follows !== undefined || wasSentBack(earlier)) ? earlier.request : undefined;
}

/** The person skipped this round of an exchange, or pressed Done. */
function endedExchange(record: RequestRecord | undefined): boolean {
  if (!record?.outcome || !decidedByPerson(record.outcome.status)) return false;
  return kindOf(record.request.spec).continues?.(record.outcome) === false;
}

/** The request that a new one follows, and for an approval which round of review that makes it. */
export function placeInThread(
  requests: RequestRepository,
  ask: Links & { spec: Spec },
): Pick<StoredRequest, "follows" | "round"> {
  const { spec, follows } = ask;
  const kind = kindOf(spec);
  // An exchange goes on even if its earlier rounds were cleared; any other `follows` must exist.
  if (follows !== undefined && !kind.continues) requests.get(follows, "follows");
  if (kind.continues && endedExchange(requests.find(follows ?? ""))) return {};
  if (!kind.authorises) return { follows };
  const earlier = lastRound(requests, ask);
  return earlier?.spec.kind === spec.kind ? { follows: earlier.id, round: (earlier.round ?? 1) + 1 } : {};
}

export function lastSnapshot(requests: RequestRepository, links: Links): EarlierSnapshot | null {
  const earlier = lastRound(requests, links);
  const snapshot = earlier?.spec.kind === "approval" && earlier.spec.snapshot;
  return snapshot ? { ...snapshot, id: earlier.id } : null;
}

/** Keeps what an asker has found of an approval's source, for its card. Returns whether the approval is still open. */
export function noteSource(requests: RequestRepository, { id, hasMoved }: AskerParams<"sourceState">): boolean {
  const record = requests.find(id);
  if (!record || record.outcome) return false;
  if (hasMoved !== undefined && hasMoved !== Boolean(record.progress.sourceMoved))
    requests.updateEvenIfUnsaved(record, { sourceMoved: hasMoved });
  return true;
}
