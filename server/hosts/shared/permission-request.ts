import * as z from "zod";
import type { Card } from "./prompt.ts";

/** The input of a `PermissionRequest` hook, which Codex has modelled on Claude Code's. */
export const permissionRequest = z.object({
  session_id: z.string(),
  cwd: z.string(),
  permission_mode: z.string(),
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()),
  agent_id: z.string().optional(),
  agent_type: z.string().optional(),
  transcript_path: z.string().nullish(),
  permission_suggestions: z.array(z.unknown()).nullish(),
});

export type PermissionRequest = z.infer<typeof permissionRequest>;

const output = (decision: object) => ({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision } });

export const allow = (more: object = {}) => output({ behavior: "allow", ...more });

export const deny = (message: string) => output({ behavior: "deny", message });

/** The card, with the session and the subagent that ask. */
export function askedBy({ session_id, agent_id, agent_type }: PermissionRequest, card: Card) {
  const subagent = agent_id === undefined ? [] : [{ label: "Subagent", text: agent_type || agent_id }];
  return { ...card, session: session_id, subagent: agent_id, details: [...subagent, ...(card.details ?? [])] };
}
