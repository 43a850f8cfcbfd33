import { homedir } from "node:os";
import { join } from "node:path";
import type { SessionEvent } from "../../protocol/session.ts";
import {
  askedId,
  contextOutput,
  followsToolCall,
  type HookFormat,
  type HookInput,
  sessionEventOf,
  strings,
} from "../shared/hook-format.ts";

/** Fields by which Cursor, VS Code and Codex show themselves when they run Claude Code's hooks. */
const SIGNS_OF_OTHER_HOSTS = ["cursor_version", "timestamp", "hookEventName", "turn_id"];

const isOwn = (input: HookInput) => SIGNS_OF_OTHER_HOSTS.every((name) => input[name] === undefined);

/** `claude -p` and programs built on the SDK run hooks too, with nobody at a terminal. */
const isAttended = () => !process.env.CLAUDE_CODE_ENTRYPOINT?.startsWith("sdk-");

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

function changeOf(input: HookInput): SessionEvent | undefined {
  if (input.hook_event_name !== "StopFailure") return sessionEventOf(input);
  const [message = ""] = strings(input.last_assistant_message, input.error_details, input.error);
  return { type: "stop", failed: true, message };
}

export const hook: HookFormat = {
  isPrompt: (input) => input.hook_event_name === "PermissionRequest" && isOwn(input) && isAttended(),
  read(input, turns) {
    // Cursor has a hook of its own.
    if (input.cursor_version !== undefined) return undefined;
    // A subagent's context ends with it, so it gets no updates.
    if (input.agent_id !== undefined) return undefined;
    const event = { session: strings(input.session_id)[0], projects: projectsOf(input) };
    const output = contextOutput(input.hook_event_name ?? "PostToolUse");
    if (followsToolCall(input) || input.hook_event_name === "PostToolUseFailure") {
      const requestId = askedId(input.tool_name, input.tool_response);
      return { ...event, output, requestId, exclusive: true, callEnd: { call: callOf(input), end: "ran" } };
    }
    const isStart = input.hook_event_name === "SessionStart";
    if (isStart && input.source === "compact") return { ...event, output, wasCompacted: true };
    // Without `--turns` there may be no hook to say that the session works or stops, so its start is not recorded.
    const change = isOwn(input) && isAttended() && (turns || !isStart) ? changeOf(input) : undefined;
    const isTyped = change?.type === "prompt" && change.text !== undefined;
    return { ...event, change, output: turns && isTyped ? output : undefined };
  },
  reachesModel: true,
  hasOneSession: true,
  statusFile: (pid) => join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "sessions", `${pid}.json`),
  waitsInBackground: true,
  async wake(text) {
    console.error(text);
    // For a hook with `asyncRewake`, this exit code starts a turn.
    process.exitCode = 2;
  },
};
