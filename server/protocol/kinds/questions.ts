import { InputError } from "../errors.ts";
import { dayNumber, isDate, localDate, resolveDate } from "../form/dates.ts";
import { isAssumed, type Question, questionPicker } from "../form/question.ts";
import type { AskedQuestion } from "../form/schemas.ts";
import { pickableCount } from "../picks.ts";
import { readQuestionValues, type UnreadQuestion } from "./question-values.ts";

function withDefaults(asked: AskedQuestion, index: number): UnreadQuestion {
  const type = asked.type ?? (asked.options ? "choice" : "text");
  return { ...asked, id: asked.id ?? `q${index + 1}`, type, required: asked.required ?? !isAssumed(asked) };
}

/** A bound on one scale for every type: days for a date, else the number itself. NaN when it is no bound. */
function boundValue({ type }: Question, bound: number | string, today: string): number {
  if (type !== "date") return Number(bound);
  const date = resolveDate(String(bound), today);
  return isDate(date) ? dayNumber(date) : Number.NaN;
}

function shapeFault(question: Question): string | undefined {
  const picks = question.type === "choice" || question.type === "multi_choice";
  if (picks && !question.options) return `options is required for type ${question.type}`;
  if (!picks && question.type !== "yes_no" && question.options) return `options has no use with type ${question.type}`;
  if (question.waits_for_answer && !question.assumption) return "assumption is required with waits_for_answer";
  if (question.waits_for_answer === "irreversible" && !question.held_tool) {
    return "held_tool is required when waits_for_answer is irreversible";
  }
  return undefined;
}

function boundsFault(question: Question, today: string): string | undefined {
  const min = question.min === undefined ? -Infinity : boundValue(question, question.min, today);
  const max = question.max === undefined ? Infinity : boundValue(question, question.max, today);
  const expected = question.type === "date" ? "YYYY-MM-DD, today or tomorrow" : "a number";
  if (Number.isNaN(min)) return `min must be ${expected}`;
  if (Number.isNaN(max)) return `max must be ${expected}`;
  if (min > max) return "min is above max";
  if (question.type === "number" || question.type === "date") return undefined;
  if (Math.floor(max) < Math.max(1, Math.ceil(min))) return "max leaves no possible answer";
  if (question.type === "choice" && min > 1) return "min above 1 needs type multi_choice";
  const tooFew = question.type === "multi_choice" && min > pickableCount(questionPicker(question));
  return tooFew ? "min is above the number of options" : undefined;
}

/** Walks back along `after`, to see that the chain ends and leaves this question some room. */
function orderFault(question: Question, questions: Question[], today: string): string | undefined {
  if (question.after === undefined) return undefined;
  if (question.type !== "date" && question.type !== "number") return "after needs type date or number";
  const max = question.max === undefined ? Infinity : boundValue(question, question.max, today);
  let current = question;
  for (let steps = 1; current.after !== undefined; steps++) {
    const { after } = current;
    const earlier = questions.find(({ id }) => id === after);
    if (!earlier) return `after names no question: "${after}"`;
    if (earlier.type !== question.type) return `after must name a ${question.type} question`;
    if (steps > questions.length) return "after forms a cycle";
    const min = earlier.min === undefined ? -Infinity : boundValue(earlier, earlier.min, today);
    const noRoom = question.type === "date" ? min + steps > max : min >= max;
    if (noRoom) return `max leaves no value after "${earlier.id}"`;
    current = earlier;
  }
  return undefined;
}

function withoutValues({ options, ...question }: UnreadQuestion): Question {
  return { ...question, initial: undefined, when: undefined, options: options?.map(({ label }) => ({ label })) };
}

/** Fills in the defaults, and refuses a form that nobody could satisfy. */
export function completeQuestions(asked: AskedQuestion[], now: Date): Question[] {
  const today = localDate(now);
  const unread = asked.map(withDefaults);
  // Values are read against each question's shape and bounds, so those are checked first.
  const questions = unread.map(withoutValues);
  questions.forEach((question, index) => {
    const repeated = questions.findIndex(({ id }) => id === question.id) < index;
    const fault = repeated
      ? `id repeats "${question.id}"`
      : (shapeFault(question) ?? boundsFault(question, today) ?? orderFault(question, questions, today));
    if (fault) throw new InputError(`questions[${index}].${fault}.`);
  });
  return readQuestionValues(unread, today);
}
