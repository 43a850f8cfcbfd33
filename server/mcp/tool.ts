import type { ArgumentRules, RequestArguments } from "../asker/arguments/read.ts";
import type { Fields } from "../asker/arguments/repair.ts";
import type { PlainSchema } from "../asker/arguments/schema.ts";
import { type Caller, type CallResult, submit } from "../asker/calls.ts";
import type { ToolName } from "../home/settings.ts";

export interface Tool<Input = unknown> extends ArgumentRules<Input> {
  name: ToolName;
  description: string;
  /** When to reach for it, for the server's instructions. */
  use: string;
  /** Its card names a project. */
  makesRequest?: boolean;
  output?: PlainSchema;
  /** Shown with every error about the input. */
  example: Fields;
  run(input: Input, caller: Caller): Promise<CallResult>;
}

export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

/** The parts of a tool that puts a request and waits for it. */
export function submitting<Input>({ input, reshape, submission }: RequestArguments<Input>) {
  return { input, reshape, makesRequest: true, run: (sent: Input, caller: Caller) => submit(caller, submission(sent)) };
}

/** The caller, waiting no longer than `seconds`. */
export function waitingAtMost(caller: Caller, seconds: number | undefined): Caller {
  if (seconds === undefined) return caller;
  return { ...caller, until: Math.min(caller.until ?? Number.MAX_SAFE_INTEGER, Date.now() + seconds * 1000) };
}
