import { batch, computed, signal } from "@preact/signals";
import type { AgentView, Summary } from "../../server/protocol/page-calls.ts";
import { decidedByPerson } from "../../server/protocol/records.ts";
import { onEvent } from "../transport/socket.ts";

/** Open requests, undelivered answers, and what has settled while this page watched. */
export const summaries = signal<ReadonlyMap<string, Summary>>(new Map());
export const agents = signal<ReadonlyMap<string, AgentView>>(new Map());

const SETTLED_KEPT = 50;

const byAge = computed(() => [...summaries.value.values()].sort((a, b) => a.createdAt - b.createdAt));

export const openRequests = computed(() => byAge.value.filter(({ status }) => status === "pending"));

export const savedAnswers = computed(() =>
  byAge.value.filter(({ status, delivered }) => decidedByPerson(status) && !delivered),
);

/** An agent has had its feedback and is expected back with another round. */
export const exchangeInHand = computed(() => {
  const latest = new Map(byAge.value.map((summary) => [`${summary.agent.id} ${summary.kind}`, summary]));
  return [...latest.values()].some(({ continues, agent }) => continues && agents.value.get(agent.id)?.present);
});

export function learn(summary: Summary): void {
  const next = new Map(summaries.peek());
  next.delete(summary.id);
  next.set(summary.id, summary);
  const done = [...next.values()].filter(({ delivered }) => delivered);
  for (const { id } of done.slice(0, -SETTLED_KEPT)) next.delete(id);
  summaries.value = next;
}

onEvent((event) => {
  if (event.event === "request") learn(event.summary);
  if (event.event === "agent") agents.value = new Map(agents.value).set(event.view.agent.id, event.view);
  if (event.event !== "snapshot") return;
  batch(() => {
    const done = [...summaries.value.values()].filter(({ delivered }) => delivered);
    summaries.value = new Map([...done, ...event.requests].map((summary) => [summary.id, summary]));
    agents.value = new Map(event.agents.map((view) => [view.agent.id, view]));
  });
});
