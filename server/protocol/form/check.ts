import { checkPicks } from "../picks.ts";
import { type FieldState, fieldStates } from "./conditions.ts";
import { dateBounds, isDate, spellDate } from "./dates.ts";
import { type FieldValue, type FormAnswer, isAssumed, isBlank, type Question, questionPicker } from "./question.ts";

function checkRange(amount: number, { min, max }: Question, unit = ""): string | undefined {
  if (min !== undefined && amount < Number(min)) return `Enter at least ${min}${unit}.`;
  if (max !== undefined && amount > Number(max)) return `Enter at most ${max}${unit}.`;
  return undefined;
}

function checkDate(date: string, question: Question, today: string): string | undefined {
  const [min, max] = dateBounds(question, today);
  if (min && date < min) return `Pick ${spellDate(min)} or later.`;
  if (max && date > max) return `Pick ${spellDate(max)} or earlier.`;
  return undefined;
}

export function checkValue(
  question: Question,
  value: FieldValue,
  today: string,
  hidden?: number[],
): string | undefined {
  switch (question.type) {
    case "choice":
    case "multi_choice":
      return typeof value === "object" && value
        ? checkPicks(questionPicker(question, hidden), value)
        : "Pick an option.";
    case "text":
    case "secret":
      return typeof value === "string" ? checkRange([...value].length, question, " characters") : "Enter text.";
    case "number":
      return typeof value === "number" && Number.isFinite(value) ? checkRange(value, question) : "Enter a number.";
    case "date":
      return typeof value === "string" && isDate(value) ? checkDate(value, question, today) : "Enter a date.";
    case "yes_no":
      return typeof value === "boolean" ? undefined : "Pick Yes or No.";
  }
}

function checkOrder({ question, standing }: FieldState, states: FieldState[]): string | undefined {
  const earlier = states.find((state) => state.question.id === question.after);
  const bound = earlier?.standing ?? null;
  if (bound === null || standing === null || isBlank(bound) || isBlank(standing) || standing > bound) return undefined;
  return `Must be ${question.type === "date" ? "after" : "more than"} “${earlier?.question.question}”.`;
}

/** What is wrong with each field, in words for the person. The page and the hub both run this. */
export function checkForm(questions: Question[], answer: FormAnswer): (string | undefined)[] {
  const states = fieldStates(questions, answer);
  return states.map((state, index) => {
    const { question, isShown, hiddenOptions } = state;
    const value = answer.values[index] ?? null;
    if (!isShown) return isBlank(value) ? undefined : "This is not asked with those answers.";
    if (!isBlank(value)) return checkValue(question, value, answer.today, hiddenOptions) ?? checkOrder(state, states);
    const needsAnswer = question.required && !(answer.confirm && isAssumed(question));
    return needsAnswer ? "This needs an answer." : checkOrder(state, states);
  });
}
