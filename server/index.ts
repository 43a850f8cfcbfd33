import { approvalRequest } from "./asker/arguments/approval.ts";
import { askFromScript } from "./library/ask.ts";
import { askChoice } from "./library/choice.ts";
import { askOneQuestion, askQuestions } from "./library/form.ts";
import type {
  AskConfirmArguments,
  AskConfirmResult,
  AskFormArguments,
  AskFormOptions,
  AskFormResult,
  AskTextArguments,
  AskTextResult,
  Question,
} from "./library/form-types.ts";
import type {
  AskOptions,
  AskUserArguments,
  AskUserMultipleArguments,
  AskUserMultipleResult,
  AskUserResult,
  Option,
  OptionValue,
  RequestApprovalArguments,
  RequestApprovalResult,
  Unanswered,
} from "./library/types.ts";

export type {
  AskConfirmArguments,
  AskConfirmResult,
  AskFormArguments,
  AskFormOptions,
  AskFormResult,
  AskOptions,
  AskTextArguments,
  AskTextResult,
  AskUserArguments,
  AskUserMultipleArguments,
  AskUserMultipleResult,
  AskUserResult,
  Option,
  Question,
  RequestApprovalArguments,
  RequestApprovalResult,
  Unanswered,
};

type Picked<Asked extends AskUserArguments> = OptionValue<Asked["options"][number], Asked>;

/** Node prints the first line of an uncaught error's stack, so that is made the script's own call. */
async function forScript<Answer>(options: AskOptions, ask: (answering: AskOptions) => Promise<unknown>) {
  const { signal, given, useInitial } = options;
  try {
    return (await ask({ signal, given, useInitial })) as Answer;
  } catch (error) {
    if (error instanceof Error && error !== signal?.reason) Error.captureStackTrace(error, forScript);
    throw error;
  }
}

/** Asks the person to pick one option, and waits for as long as it takes. */
export function askUser<const Asked extends AskUserArguments>(args: Asked, options: AskOptions = {}) {
  return forScript<AskUserResult<Picked<Asked>>>(options, (answering) => askChoice(args, false, answering));
}

/** Asks the person to tick any number of options. */
export function askUserMultiple<const Asked extends AskUserMultipleArguments>(args: Asked, options: AskOptions = {}) {
  return forScript<AskUserMultipleResult<Picked<Asked>>>(options, (answering) => askChoice(args, true, answering));
}

/** Asks several questions on one card. `values` holds the answers by id. */
export function askForm<const Questions extends readonly Question[]>(
  args: AskFormArguments<Questions>,
  options: AskFormOptions = {},
) {
  return forScript<AskFormResult<Questions>>(options, (answering) => askQuestions(args, answering));
}

/** Asks for text, or with a `type` for a date or a secret. */
export function askText<IsRequired extends boolean = true>(
  args: (AskTextArguments & { required?: IsRequired }) | string,
  options: AskOptions = {},
) {
  return forScript<AskTextResult<IsRequired>>(options, (answering) => askOneQuestion(args, {}, answering));
}

/** Asks for a yes or a no. */
export function askConfirm(args: AskConfirmArguments | string, options: AskOptions = {}) {
  return forScript<AskConfirmResult>(options, (answering) => askOneQuestion(args, { type: "yes_no" }, answering));
}

/** Shows exactly what is about to happen. Only the status `approved` allows it. */
export function requestApproval(args: RequestApprovalArguments, { signal }: Pick<AskOptions, "signal"> = {}) {
  return forScript<RequestApprovalResult>({ signal }, () => askFromScript(approvalRequest, args, signal));
}
