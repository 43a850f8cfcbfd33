import { computed, signal } from "@preact/signals";
import type { AgentView } from "../../server/protocol/page-calls.ts";
import { type Agent, isQueued } from "../../server/protocol/records.ts";
import { onEvent } from "../transport/socket.ts";
import { agentSuffix, briefSuffix, projectLabel } from "./labels.ts";
import { summaries } from "./requests.ts";

export const agents = signal<ReadonlyMap<string, AgentView>>(new Map());

/** Agents that can be written to, or that left a message unread. */
export const listedAgents = computed(() =>
  [...agents.value.values()].filter(({ present, messages }) => present || messages.some(isQueued)),
);

/** Sessions whose hosts were set up with `--turns`. */
export const liveSessions = computed(() => [...agents.value.values()].filter(({ session }) => session?.reportsTurns));

/** Text, because an equal text wakes no reader: a long inbox is then not redrawn at each change of a request. */
const namedAgentsJson = computed(() => {
  const withRequests = [...summaries.value.values()].filter(({ state }) => state !== "delivered");
  const texts = [...listedAgents.value, ...liveSessions.value, ...withRequests].map(({ agent }) =>
    JSON.stringify(agent),
  );
  return `[${[...new Set(texts)].sort()}]`;
});

/** Every agent that the window may name just now. */
const namedAgents = computed((): Agent[] => JSON.parse(namedAgentsJson.value));

export const namedProjects = computed(() => [...new Set(namedAgents.value.map(({ project }) => project))]);

/** `name` is brief and includes `suffix`, which is given apart for places that must cut the name shorter still. */
export function labelsOf(agent: Agent): { name: string; fullName: string; suffix: string; project: string } {
  const suffix = briefSuffix(agent, namedAgents.value);
  const fullName = agent.name + agentSuffix(agent, namedAgents.value);
  return { name: agent.name + suffix, fullName, suffix, project: projectLabel(agent.project, namedProjects.value) };
}

export function fullNameOf(agent: Agent): string {
  const { name, project } = labelsOf(agent);
  return `${name} in ${project}`;
}

onEvent((event) => {
  if (event.event === "agent") agents.value = new Map(agents.value).set(event.view.agent.id, event.view);
  if (event.event === "snapshot") agents.value = new Map(event.agents.map((view) => [view.agent.id, view]));
});
