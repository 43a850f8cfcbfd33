import { digest } from "../protocol/digest.ts";
import type { Spec } from "../protocol/kinds/index.ts";
import type { Agent } from "../protocol/records.ts";

/** The latest approval of each agent and title. Agents end with this process, so it is not stored. */
const latest = new Map<string, string>();

function keyOf(agent: Agent, spec: Spec): string | undefined {
  return spec.kind === "approval" && agent.role === "mcp" ? digest([agent.id, agent.project, spec.title]) : undefined;
}

export function lastWithSameTitle(agent: Agent, spec: Spec): string | undefined {
  return latest.get(keyOf(agent, spec) ?? "");
}

export function rememberTitle(agent: Agent, spec: Spec, id: string): void {
  const key = keyOf(agent, spec);
  if (key !== undefined) latest.set(key, id);
}
