import type { SessionEvent } from "../../protocol/session.ts";
import { contextOutput, type HookFormat, type HookInput, sessionEventOf, strings } from "../shared/hook-format.ts";

function changeOf(input: HookInput): SessionEvent | undefined {
  return input.hook_event_name === "Interrupt" ? { type: "stop" } : sessionEventOf(input);
}

export const hook: HookFormat = {
  isPrompt: (input) => input.hook_event_name === "PermissionRequest",
  read(input, turns) {
    if (input.agent_id !== undefined) return undefined;
    const change = changeOf(input);
    const isTyped = change?.type === "prompt" && change.text !== undefined;
    const output = turns && isTyped ? contextOutput("UserPromptSubmit") : undefined;
    return { session: strings(input.session_id)[0], projects: strings(input.cwd), change, output };
  },
  wake: async (text, session) => (await import("./queue.ts")).queue(text, session),
};
