import type { CallEnd } from "../../protocol/host-prompt.ts";
import type { Session, SessionEvent } from "../../protocol/session.ts";

/** What a host's hook input says, in one form. */
export interface HookEvent {
  session?: string;
  subagent?: string;
  projects: string[];
  /** A request that this session has just made, which shows which agent it is. */
  requestId?: string;
  /** A new session ends the earlier ones of its MCP process. */
  exclusive?: boolean;
  /** What has happened to the session. */
  change?: SessionEvent;
  /** A tool call is over. `call` is as in a `Prompt`. */
  callEnd?: { call: unknown; end: CallEnd };
  /** The host has compacted the session's context, so `output` takes its decisions. */
  wasCompacted?: boolean;
  /** How to hand the model its updates. Absent where this event cannot. */
  output?(text: string): object;
}

export type HookInput = Record<string, unknown>;

/** Writes a hook's output for its host. */
export type Print = (output: object) => Promise<void>;

export interface HookFormat {
  /** Whether the input is one of the host's own prompts. `readPrompt` in the host's prompts.ts then makes its card. */
  isPrompt?(input: HookInput): boolean;
  /** Any other input. Gives `undefined` for one that means nothing to popask. */
  read?(input: HookInput, turns: boolean): HookEvent | undefined;
  /** The host's hooks can hand the model a message while it works. */
  reachesModel?: boolean;
  /** One of its processes has one session at a time in a project, so a new session ends the one before. */
  hasOneSession?: boolean;
  /** Where the host's process says what it is doing. */
  statusFile?(pid: number): string;
  /** The host goes on while the hook of a turn's end runs, so that hook can wait by itself. */
  waitsInBackground?: boolean;
  /** Starts a turn with this text in a session that has stopped. */
  wake?(text: string, session: Session): Promise<void>;
  /** What to print when there is nothing to say. */
  silence?: string;
}

const ASKING_TOOL = /(ask_user(_multiple)?|request_user_input|request_approval|interactive_feedback)$/;

export const strings = (...values: unknown[]) => values.flat().filter((value) => typeof value === "string");

/** The id in the response of one of popask's asking tools. */
export function askedId(tool: unknown, response: unknown): string | undefined {
  return ASKING_TOOL.test(String(tool))
    ? /\b(r[0-9a-f]{16}|k[0-9a-f]{24})\b/.exec(JSON.stringify(response ?? ""))?.[0]
    : undefined;
}

/** The same hook command runs on every event, so it must check that this one is the end of a tool call. */
export function followsToolCall({ hook_event_name: event }: HookInput): boolean {
  return event === undefined || event === "PostToolUse" || event === "postToolUse";
}

const WAKE_MARK = "[popask]";

/** Holds only an id, since a host may put a wake-up on a command line, or tell the model that it is not the user's word. */
export function wakeText(id: string): string {
  return `${WAKE_MARK} Something is waiting for you in popask. To read it, call popask's await_decision tool with id "${id}".`;
}

/** The start of a turn, with its text if the person typed it. */
export function promptEvent(prompt: unknown): SessionEvent {
  const [text = ""] = strings(prompt);
  const isTyped = !text.startsWith(WAKE_MARK) && !text.startsWith("<task-notification>");
  return { type: "prompt", text: isTyped ? text : undefined };
}

/** The events that Claude Code has, and that Codex and Gemini CLI have modelled on it. */
export function sessionEventOf(input: HookInput): SessionEvent | undefined {
  const [message = ""] = strings(input.last_assistant_message);
  switch (input.hook_event_name) {
    case "SessionStart":
      return { type: "start", isNewProcess: input.source === "startup" };
    case "UserPromptSubmit":
      return promptEvent(input.prompt);
    case "Stop":
      return { type: "stop", message, awaitsBackground: Object(input.background_tasks).length > 0 };
    case "SessionEnd":
      return { type: "end" };
    default:
      return undefined;
  }
}

export function contextOutput(hookEventName: unknown) {
  return (additionalContext: string) => ({ hookSpecificOutput: { hookEventName, additionalContext } });
}
