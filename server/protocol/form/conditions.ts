import type { Conditions, Scalar } from "../picks.ts";
import { plainValue } from "./plain-values.ts";
import type { FieldValue, Question } from "./question.ts";

/** A question, given the answers before it. */
export interface FieldState {
  isShown: boolean;
  hiddenOptions: number[];
  /** Its value without whatever is hidden. */
  value: FieldValue;
}

function withoutOptions(value: FieldValue, hidden: number[]): FieldValue {
  if (value === null || typeof value !== "object") return value;
  return { ...value, indices: value.indices.filter((index) => !hidden.includes(index)) };
}

/** Works out what each `when` shows. It names only earlier questions, so one pass settles them all. */
export function fieldStates(questions: Question[], values: FieldValue[]): FieldState[] {
  const answers = new Map<string, Scalar[]>();
  const holds = (when: Conditions = {}) =>
    Object.entries(when).every(([id, wanted]) => answers.get(id)?.some((answer) => wanted.includes(answer)));

  return questions.map((question, index) => {
    const { id, when, options = [] } = question;
    const hiddenOptions = options.flatMap((option, place) => (holds(option.when) ? [] : place));
    const isShown = holds(when) && (options.length === 0 || hiddenOptions.length < options.length);
    const value = isShown ? withoutOptions(values[index] ?? null, hiddenOptions) : null;
    if (value !== null) answers.set(id, [plainValue(question, value)].flat());
    return { isShown, hiddenOptions, value };
  });
}
