import { newId } from "../home/disk.ts";
import type { Spec } from "../protocol/kinds/index.ts";
import type { RequestRecord, Settled } from "../protocol/records.ts";
import { type Result, resultOf } from "../protocol/results.ts";

/** The result that the hub would give, for a request that was settled without it. */
export function localResult(spec: Spec, status: Settled, answer?: unknown): Result {
  const record = { request: { id: newId("r"), spec }, outcome: { status, answer, at: Date.now() }, progress: {} };
  // As over the wire, fields with no value are left out.
  return JSON.parse(JSON.stringify(resultOf(record as RequestRecord)));
}
