import {
  askedId,
  followsToolCall,
  type HookEvent,
  type HookFormat,
  type HookInput,
  strings,
} from "../shared/hook-format.ts";

/** Fields by which Cursor, VS Code and Codex show themselves when they run Claude Code's hooks. */
const SIGNS_OF_OTHER_HOSTS = ["cursor_version", "timestamp", "hookEventName", "turn_id"];

const isOwn = (input: HookInput) => SIGNS_OF_OTHER_HOSTS.every((name) => input[name] === undefined);

/** The folder that the session began in comes first, since `cwd` follows the model's `cd`. */
export const projectsOf = (input: HookInput) => strings(process.env.CLAUDE_PROJECT_DIR, input.cwd);

/** A prompt has no `tool_use_id`, so a call is known by the parts of its input that an answer leaves as they were. */
export function callOf({ tool_name: tool, tool_input: input }: HookInput): unknown {
  const { questions, command, file_path, old_string } = Object(input);
  if (tool === "AskUserQuestion") return [tool, [questions].flat().map((each) => Object(each).question)];
  if (tool === "ExitPlanMode") return [tool];
  if (tool === "Edit" || tool === "Write") return [tool, file_path, old_string];
  return [tool, tool === "Bash" ? command : input];
}

/** The part of a call that `callOf` leaves out, because the person can edit it as they allow the call. */
export function contentOf({ tool_input: input }: HookInput): string | undefined {
  const { plan, content, new_string } = Object(input);
  return strings(plan, content, new_string)[0];
}

function endOf(input: HookInput): HookEvent["ended"] {
  const event = input.hook_event_name;
  if (followsToolCall(input) || event === "PostToolUseFailure")
    return { what: "call", call: callOf(input), content: contentOf(input), allowed: true };
  if (event === "UserPromptSubmit") return { what: "dialog" };
  return event === "Stop" ? { what: "turn" } : undefined;
}

const output = (text: string) => ({ hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: text } });

export const hook: HookFormat = {
  isPrompt: (input) => input.hook_event_name === "PermissionRequest" && isOwn(input),
  read(input) {
    // Cursor has a hook of its own.
    if (input.cursor_version !== undefined) return undefined;
    const [session, subagent] = [strings(input.session_id)[0], strings(input.agent_id)[0]];
    const event = { session, subagent, projects: projectsOf(input), ended: endOf(input) };
    // A subagent's context ends with it, so it gets no updates.
    if (!followsToolCall(input) || input.agent_id !== undefined) return event.ended && event;
    return { ...event, output, requestId: askedId(input.tool_name, input.tool_response), exclusive: true };
  },
};
