import { isDate, resolveDate, spellDate } from "./dates.ts";
import { checkPicks, type Option, type Picker, type Picks, pickCount } from "./picks.ts";
import { yesNoOptions } from "./yes-no.ts";

export const FIELD_TYPES = ["choice", "multi_choice", "text", "number", "date", "yes_no"] as const;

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
}

/** `null` is a field left blank. */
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
export function isAssumed(question: Question): boolean {
  return question.assumption !== undefined && question.waits_for_answer === undefined;
}

export function questionPicker(question: Question): Picker {
  if (question.type === "yes_no") {
    return { options: yesNoOptions(question) ?? [{ label: "Yes" }, { label: "No" }], multiple: false, min: 1 };
  }
  const multiple = question.type === "multi_choice";
  return {
    options: question.options ?? [],
    multiple,
    otherLabel: question.allow_other === false ? undefined : "Other",
    min: multiple ? Number(question.min ?? 1) : 1,
    max: multiple && question.max !== undefined ? Number(question.max) : undefined,
  };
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

function checkValue(question: Question, value: FieldValue, today: string): string | undefined {
  switch (question.type) {
    case "choice":
    case "multi_choice":
      return typeof value === "object" && value ? checkPicks(questionPicker(question), value) : "Pick an option.";
    case "text":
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
  return questions.map((question, index) => {
    const value = values[index] ?? null;
    if (!isBlank(value)) return checkValue(question, value, today) ?? checkOrder(question, value, questions, values);
    return question.required && !(confirm && isAssumed(question)) ? "This needs an answer." : undefined;
  });
}
