import { InputError, messageOf } from "../protocol/errors.ts";
import type { PlainValue } from "../protocol/form/question.ts";
import type { Spec } from "../protocol/kinds/index.ts";
import { SECOND } from "../protocol/limits.ts";
import { type Objections, VALIDATE_WITHIN } from "../protocol/validation.ts";
import { say } from "./script-connection.ts";

export type Values = Record<string, PlainValue>;

/** What a script says against one question's answer, given the answers so far. */
export type FieldCheck = (id: string, values: Values) => Promise<string | undefined>;

export type Validator = (value: PlainValue, values: Values) => unknown;

/** Only a form's questions are checked. A check anywhere else would never run, and nobody would know. */
export function refuseValidator(sent: unknown): void {
  if (typeof Object(sent).validate !== "function") return;
  throw new InputError("validate would never run here. Put it on one of the questions of askForm.");
}

/** Gives the validator's message, if it has one. Rejects if it throws or takes too long. */
export async function runValidator(
  validate: Validator,
  value: PlainValue,
  values: Values,
): Promise<string | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const overdue = new Promise((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`It took more than ${VALIDATE_WITHIN} s.`)), VALIDATE_WITHIN * SECOND);
  });
  try {
    const verdict = await Promise.race([validate(value, values), overdue]);
    if (verdict === false) return "This answer is not accepted.";
    return verdict && verdict !== true ? messageOf(verdict) : undefined;
  } finally {
    clearTimeout(timer);
  }
}

/** A check that fails accepts nothing. The person sees why, and can try again or skip. */
export function messageOfCheck(check: FieldCheck, id: string, values: Values): Promise<string | undefined> {
  return check(id, values).catch((error) => `The script could not check this. ${messageOf(error)}`);
}

export async function objectionsTo(spec: Spec, values: Values, check: FieldCheck): Promise<Objections> {
  const logged: FieldCheck = (id, all) =>
    check(id, all).catch((error) => {
      say(`validate of ${id} failed: ${messageOf(error)}`);
      throw error;
    });
  const ids = spec.kind === "form" ? spec.questions.map(({ id }) => id) : [];
  const messages = await Promise.all(ids.map((id) => messageOfCheck(logged, id, values)));
  return ids.flatMap((question, index) => (messages[index] ? { question, message: messages[index] } : []));
}
