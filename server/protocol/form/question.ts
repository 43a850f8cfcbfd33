import { type Picker, pickableCount, pickCount } from "../picks.ts";
import type { FieldValue, Question } from "./schemas.ts";
import { yesNoOptions } from "./yes-no.ts";

export type { FieldValue, FormAnswer, PlainValue, Question } from "./schemas.ts";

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
