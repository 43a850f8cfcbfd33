import { fieldStates } from "./conditions.ts";
import { isDate, resolveDate, spellDate } from "./dates.ts";
import {
  type Conditions,
  checkPicks,
  type Option,
  type Picker,
  type Picks,
  pickableCount,
  pickCount,
} from "./picks.ts";
import type { PlainValue } from "./plain-values.ts";
import { yesNoOptions } from "./yes-no.ts";

export const FIELD_TYPES = ["choice", "multi_choice", "text", "number", "date", "yes_no", "secret"] as const;

export interface Question {
  id: string;
  question: string;
  type: (typeof FIELD_TYPES)[number];
  required: boolean;
  header?: string;
  description?: string;
  options?: Option[];
  allow_other?: boolean;
  min?: number | string;
  max?: number | string;
  after?: string;
  assumption?: string;
  waits_for_answer?: "no_default" | "irreversible";
  held_tool?: string;
  initial?: PlainValue;
  placeholder?: string;
  when?: Conditions;
}

/** `null` is a field left blank or hidden. Once stored, a secret is only `true`. */
export type FieldValue = Picks | string | number | boolean | null;

export interface FormAnswer {
  /** One for each question, in order. */
  values: FieldValue[];
  /** The person pressed Confirm, which accepts the assumption of every field left blank. */
  confirm: boolean;
  /** The date where the person sits, which bounds such as `today` are read against. */
  today: string;
}

/** The agent is already acting on this question's assumption. */
export function isAssumed(question: Pick<Question, "assumption" | "waits_for_answer">): boolean {
  return question.assumption !== undefined && question.waits_for_answer === undefined;
}

export function questionPicker(question: Question, hidden: number[] = []): Picker {
  if (question.type === "yes_no") {
    return { options: yesNoOptions(question) ?? [{ label: "Yes" }, { label: "No" }], multiple: false, min: 1 };
  }
  const multiple = question.type === "multi_choice";
  const picker = {
    options: question.options ?? [],
    multiple,
    hidden,
    otherLabel: question.allow_other === false ? undefined : "Other",
    min: multiple ? Number(question.min ?? 1) : 1,
    max: multiple && question.max !== undefined ? Number(question.max) : undefined,
  };
  // Hiding options must not leave the question without a possible answer.
  return hidden.length > 0 ? { ...picker, min: Math.min(picker.min, pickableCount(picker)) } : picker;
}

export function isBlank(value: FieldValue): boolean {
  if (value === null) return true;
  if (typeof value === "string") return value.trim() === "";
  return typeof value === "object" && pickCount(value) === 0;
}

function checkRange(amount: number, { min, max }: Question, unit = ""): string | undefined {
  if (min !== undefined && amount < Number(min)) return `Enter at least ${min}${unit}.`;
  if (max !== undefined && amount > Number(max)) return `Enter at most ${max}${unit}.`;
  return undefined;
}

function checkDate(date: string, question: Question, today: string): string | undefined {
  const [min, max] = [question.min, question.max].map((bound) => bound && resolveDate(String(bound), today));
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

function checkOrder(question: Question, value: FieldValue, questions: Question[], values: FieldValue[]) {
  const index = questions.findIndex(({ id }) => id === question.after);
  const earlier = values[index] ?? null;
  if (earlier === null || value === null || isBlank(earlier) || value > earlier) return undefined;
  return `Must be ${question.type === "date" ? "after" : "more than"} “${questions[index]?.question}”.`;
}

/** What is wrong with each field, in words for the person. The page and the hub both run this. */
export function checkForm(questions: Question[], { values, confirm, today }: FormAnswer): (string | undefined)[] {
  const states = fieldStates(questions, values);
  return questions.map((question, index) => {
    const value = values[index] ?? null;
    const state = states[index];
    if (!state?.isShown) return isBlank(value) ? undefined : "This is not asked with those answers.";
    if (!isBlank(value))
      return checkValue(question, value, today, state.hiddenOptions) ?? checkOrder(question, value, questions, values);
    return question.required && !(confirm && isAssumed(question)) ? "This needs an answer." : undefined;
  });
}
