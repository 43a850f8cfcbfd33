import { askedId, followsToolCall, type HookFormat, strings } from "../shared/hook-format.ts";

export const hook: HookFormat = {
  read(input) {
    // A subagent's context ends with it. Cursor runs Claude Code's hooks too, but has a hook of its own.
    if (!followsToolCall(input) || input.agent_id !== undefined || input.cursor_version !== undefined) return undefined;
    return {
      session: strings(input.session_id)[0],
      projects: strings(input.cwd, process.env.CLAUDE_PROJECT_DIR),
      requestId: askedId(input.tool_name, input.tool_response),
      exclusive: true,
    };
  },
  output: (text) => ({ hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: text } }),
  silence: "",
};
