import { computed, signal } from "@preact/signals";
import type { Summary } from "../../server/protocol/page-calls.ts";
import { decidedByPerson } from "../../server/protocol/records.ts";
import { onEvent } from "../transport/socket.ts";

/** Open requests, undelivered answers, and what has settled while this page watched. */
export const summaries = signal<ReadonlyMap<string, Summary>>(new Map());

const SETTLED_KEPT = 50;

const isDone = ({ state, failureUnseen }: Summary) => state === "delivered" && !failureUnseen;

export const byAge = computed(() => [...summaries.value.values()].sort((a, b) => a.createdAt - b.createdAt));

export const openRequests = computed(() => byAge.value.filter(({ status, turn }) => status === "pending" && !turn));

export const savedAnswers = computed(() =>
  byAge.value.filter(({ status, state }) => decidedByPerson(status) && state !== "delivered"),
);

export const unseenFailures = computed(() => byAge.value.filter(({ failureUnseen }) => failureUnseen));

export function updateSummary(summary: Summary): void {
  const next = new Map(summaries.peek());
  next.delete(summary.id);
  next.set(summary.id, summary);
  const done = [...next.values()].filter(isDone);
  for (const { id } of done.slice(0, -SETTLED_KEPT)) next.delete(id);
  summaries.value = next;
}

onEvent((event) => {
  if (event.event === "request") updateSummary(event.summary);
  if (event.event === "cleared") {
    const cleared = new Set(event.ids);
    summaries.value = new Map([...summaries.value].filter(([id]) => !cleared.has(id)));
  }
  if (event.event !== "snapshot") return;
  const done = [...summaries.value.values()].filter(isDone);
  summaries.value = new Map([...done, ...event.requests].map((summary) => [summary.id, summary]));
});
