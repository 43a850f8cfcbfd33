import { TOOL_NAMES, type ToolName } from "../../home/settings.ts";
import type { Tool } from "../tool.ts";
import { askUser } from "./ask-user.ts";
import { awaitDecision } from "./await-decision.ts";

/** Each file beside this one exports tools and nothing else. */
const files = import.meta.glob<Record<string, Tool>>(["./*.ts", "!./index.ts", "!./*.test.ts"], { eager: true });

const all = Object.values(files)
  .flatMap((file) => Object.values(file))
  .sort((a, b) => TOOL_NAMES.indexOf(a.name) - TOOL_NAMES.indexOf(b.name));

/** Any request can come back pending, so `await_decision` is always among them. */
export function enabledTools(names?: ToolName[]): Tool[] {
  return all.filter((tool) => !names || names.includes(tool.name) || tool === awaitDecision);
}

/** Some models see only this until they look a tool up, so it names each one. */
export function instructionsFor(tools: Tool[]): string {
  const named = (tool: Tool) => (tool === askUser ? "ask_user (ask_user_popup in Gemini CLI)" : tool.name);
  return [
    "popask asks the user in a popup window. When you need a decision or input, call one of these instead of " +
      "printing a numbered list or a question in chat:",
    ...tools.map((tool) => `- ${named(tool)}: ${tool.use}`),
    "`status: pending` means that nothing is decided: never take it, or a recommended option, for an answer. By " +
      "`reason`: still_waiting, call await_decision with the `id`; not_seen, show the user `url` and then call " +
      "await_decision; explanation_requested, call await_decision with `explanation`; window_closed, say so in chat " +
      "and end your turn; message_waiting, act on `updates`; not_waited, carry on. After a skip, do not ask the same " +
      "again. Any result may carry `updates`: late answers, and new instructions from the user.",
  ].join("\n");
}
