import { multipleChoice, singleChoice } from "./client/arguments/choice.ts";
import { askFromScript } from "./library/ask.ts";
import type {
  AskOptions,
  AskUserArguments,
  AskUserMultipleArguments,
  AskUserMultipleResult,
  AskUserResult,
} from "./library/types.ts";

export type * from "./library/types.ts";

/** Asks the person to pick one option, and waits for as long as it takes. */
export function askUser(args: AskUserArguments, { signal }: AskOptions = {}): Promise<AskUserResult> {
  return askFromScript(singleChoice, args, signal);
}

/** Asks the person to tick any number of options, and waits for as long as it takes. */
export function askUserMultiple(
  args: AskUserMultipleArguments,
  { signal }: AskOptions = {},
): Promise<AskUserMultipleResult> {
  return askFromScript(multipleChoice, args, signal);
}
