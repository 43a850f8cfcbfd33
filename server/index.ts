import { approvalRequest } from "./client/arguments/approval.ts";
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

/** Asks the person to pick one option, and waits for as long as it takes. */
export function askUser<const Asked extends AskUserArguments>(args: Asked, { signal, given }: AskOptions = {}) {
  return askChoice(args, false, { signal, given }) as Promise<AskUserResult<Picked<Asked>>>;
}

/** Asks the person to tick any number of options. */
export function askUserMultiple<const Asked extends AskUserMultipleArguments>(
  args: Asked,
  { signal, given }: AskOptions = {},
) {
  return askChoice(args, true, { signal, given }) as Promise<AskUserMultipleResult<Picked<Asked>>>;
}

/** Asks several questions on one card. `values` holds the answers by id. */
export function askForm<const Questions extends readonly Question[]>(
  args: AskFormArguments<Questions>,
  { signal, given }: AskFormOptions = {},
) {
  return askQuestions(args, { signal, given }) as Promise<AskFormResult<Questions>>;
}

/** Asks for text, or with a `type` for a date or a secret. */
export function askText<IsRequired extends boolean = true>(
  args: (AskTextArguments & { required?: IsRequired }) | string,
  { signal, given }: AskOptions = {},
) {
  return askOneQuestion(args, {}, { signal, given }) as Promise<AskTextResult<IsRequired>>;
}

/** Asks for a yes or a no. */
export function askConfirm(args: AskConfirmArguments | string, { signal, given }: AskOptions = {}) {
  return askOneQuestion(args, { type: "yes_no" }, { signal, given }) as Promise<AskConfirmResult>;
}

/** Shows exactly what is about to happen. Only the status `approved` allows it. */
export function requestApproval(args: RequestApprovalArguments, { signal }: Pick<AskOptions, "signal"> = {}) {
  return askFromScript(approvalRequest, args, signal) as Promise<RequestApprovalResult>;
}
