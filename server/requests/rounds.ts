import type { AskerParams } from "../protocol/asker-calls.ts";
import { kindOf, type Spec } from "../protocol/kinds/index.ts";
import { decidedByPerson, type RequestRecord, type StoredRequest, statusOf } from "../protocol/records.ts";
import type { RequestRepository } from "./request-repository.ts";

type Ask = Pick<AskerParams<"ask">, "follows" | "sameTitle"> & { spec: Spec };

function wasSentBack({ request, outcome }: RequestRecord): boolean {
  const fields = kindOf(request.spec).fields(request, outcome);
  return "changes_requested" in fields && fields.changes_requested === true;
}

/** A version that was withdrawn or has expired stands for the one before it, which is the last that the person judged. */
function lastJudged(requests: RequestRepository, record: RequestRecord | undefined): RequestRecord | undefined {
  return !record || decidedByPerson(statusOf(record)) ? record : requests.find(record.request.follows ?? "");
}

/** The request that a new one follows, and for an approval which round of review that makes it. */
export function placeInThread(requests: RequestRepository, ask: Ask): Pick<StoredRequest, "follows" | "round"> {
  const { spec, follows, sameTitle = "" } = ask;
  const kind = kindOf(spec);
  // A conversation goes on even if its earlier rounds were cleared; any other `follows` must exist.
  const named = follows === undefined || kind.continues ? undefined : requests.get(follows, "follows");
  if (!kind.authorises) return { follows };
  const earlier = lastJudged(requests, named ?? requests.find(sameTitle));
  if (earlier?.request.spec.kind !== spec.kind || (!named && !wasSentBack(earlier))) return {};
  return { follows: earlier.request.id, round: (earlier.request.round ?? 1) + 1 };
}
