import type { PromptEnd } from "../../protocol/host-prompt.ts";

/** What a host's hook input says, in one form. */
export interface HookEvent {
  session?: string;
  subagent?: string;
  projects: string[];
  /** A request that this session has just made, which shows which agent it is. */
  requestId?: string;
  /** A new session ends the earlier ones of its MCP process. */
  exclusive?: boolean;
  /** What the event shows about the host's own prompts. `call` and `content` are as in a `Prompt`. */
  ended?: Exclude<PromptEnd, { what: "call" }> | { what: "call"; call: unknown; content?: string; allowed: boolean };
  /** How to hand the model its updates. Absent where this event cannot. */
  output?(text: string): object;
}

export type HookInput = Record<string, unknown>;

export interface HookFormat {
  /** Whether the input is one of the host's own prompts. `readPrompt` in the host's prompts.ts then makes its card. */
  isPrompt?(input: HookInput): boolean;
  /** Any other input. Gives `undefined` for one that means nothing to popask. */
  read?(input: HookInput): HookEvent | undefined;
  /** What to print when there is nothing to say. */
  silence?: string;
}

const ASKING_TOOL = /(ask_user(_multiple)?|request_user_input|request_approval|interactive_feedback)$/;

/** Opens what a model is told of a Skip. It is here because a hook that has nothing to ask must load little. */
export const SKIPPED = "The user chose not to answer. Do not ask the same again.";

export const strings = (...values: unknown[]) => values.flat().filter((value) => typeof value === "string");

/** The id in the response of one of popask's asking tools. */
export function askedId(tool: unknown, response: unknown): string | undefined {
  return ASKING_TOOL.test(String(tool))
    ? /\b(r[0-9a-f]{16}|k[0-9a-f]{24})\b/.exec(JSON.stringify(response ?? ""))?.[0]
    : undefined;
}

/** One command serves every event, and updates can only follow a tool call. */
export function followsToolCall({ hook_event_name: event }: HookInput): boolean {
  return event === undefined || event === "PostToolUse" || event === "postToolUse";
}
