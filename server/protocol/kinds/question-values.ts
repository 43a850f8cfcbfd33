// The fields of a question that hold answers: `initial`, and the `when` of the question and its options.

import { InputError } from "../errors.ts";
import { checkValue } from "../form/check.ts";
import { plainValue, readValue } from "../form/plain-values.ts";
import { isBlank, type PlainValue, type Question } from "../form/question.ts";
import type { Conditions, Option, Scalar } from "../picks.ts";

type Unread<T> = Omit<T, "when" | "initial" | "options"> & { when?: unknown; initial?: unknown };

/** A question whose `initial` and `when` are still as the caller wrote them. */
export type UnreadQuestion = Unread<Question> & { options?: Unread<Option>[] };

const isAbsent = (sent: unknown) => sent === undefined || sent === null || sent === "";

function readAnswer(question: Question, sent: unknown, today: string, place: string): PlainValue | undefined {
  const { value, fault } = readValue(question, sent, { today });
  if (fault !== undefined) throw new InputError(`${place}: ${fault}.`);
  if (value === null || isBlank(value)) return undefined;
  // The start of a text, or the first few ticks, is worth showing though it is not enough.
  const isCounted = question.type === "text" || question.type === "multi_choice";
  const outOfBounds = checkValue(isCounted ? { ...question, min: undefined } : question, value, today);
  if (outOfBounds) throw new InputError(`${place}: ${JSON.stringify(sent)} could not be sent. ${outOfBounds}`);
  return plainValue(question, value);
}

interface Context {
  /** The questions before this one, already read. */
  earlier: Question[];
  all: UnreadQuestion[];
  today: string;
}

function readConditions(sent: unknown, place: string, { earlier, all, today }: Context): Conditions | undefined {
  if (isAbsent(sent)) return undefined;
  if (typeof sent !== "object" || Array.isArray(sent))
    throw new InputError(`${place} must be an object, such as {"framework": "React"}.`);
  const entries = Object.entries(Object(sent)).map(([id, wanted]): [string, Scalar[]] => {
    const question = earlier.find((each) => each.id === id);
    if (!question) {
      const problem = all.some((each) => each.id === id) ? "does not come earlier" : "is not the id of a question";
      throw new InputError(`${place} names "${id}", which ${problem}.`);
    }
    if (question.type === "secret") throw new InputError(`${place} names "${id}", which is a secret.`);
    const values = [wanted].flat().flatMap((each) => readAnswer(question, each, today, `${place}.${id}`) ?? []);
    if (values.length === 0) throw new InputError(`${place}.${id} needs at least one value.`);
    return [id, values];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Puts each value in the form that an answer has, and refuses by name one that no answer could be. */
export function readQuestionValues(all: UnreadQuestion[], today: string): Question[] {
  const context: Context = { earlier: [], all, today };
  for (const [index, { when, initial, options, ...rest }] of all.entries()) {
    const place = `questions[${index}]`;
    const question: Question = {
      ...rest,
      when: readConditions(when, `${place}.when`, context),
      options: options?.map((option, at) => ({
        ...option,
        when: readConditions(option.when, `${place}.options[${at}].when`, context),
      })),
    };
    if (question.type === "yes_no" && question.options?.some((option) => option.when))
      throw new InputError(`${place}.options take no when with type yes_no.`);
    if (question.type === "secret" && (!isAbsent(initial) || question.assumption !== undefined))
      throw new InputError(`${place}.${isAbsent(initial) ? "assumption" : "initial"} has no use with type secret.`);
    if (!isAbsent(initial)) question.initial = readAnswer(question, initial, today, `${place}.initial`);
    context.earlier.push(question);
  }
  return context.earlier;
}
