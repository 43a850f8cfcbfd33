import {
  type Conditions,
  type Option,
  type Picker,
  type Picks,
  pickableCount,
  pickCount,
  type Scalar,
} from "../picks.ts";
import { yesNoOptions } from "./yes-no.ts";

/** An answer as a caller writes and reads it. */
export type PlainValue = Scalar | Scalar[];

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
