import type { Conditions, Scalar } from "../picks.ts";
import { assumedValue } from "./assumptions.ts";
import { plainValue } from "./plain-values.ts";
import { type FieldValue, type FormAnswer, isAssumed, isBlank, type Question } from "./question.ts";

/** A question, given the answers before it. */
export interface FieldState {
  question: Question;
  isShown: boolean;
  hiddenOptions: number[];
  /** What the person entered, without whatever is hidden. */
  value: FieldValue;
  /** The answer that its assumption stands for. */
  assumed: FieldValue;
  /** What `when` and `after` go by: the value, or for a blank the assumption that the agent is going with. */
  standing: FieldValue;
}

function withoutOptions(value: FieldValue, hidden: number[]): FieldValue {
  if (value === null || typeof value !== "object") return value;
  return { ...value, indices: value.indices.filter((index) => !hidden.includes(index)) };
}

/** Works out what each `when` shows. It names only earlier questions, so one pass settles them all. */
export function fieldStates(questions: Question[], { values, today }: Omit<FormAnswer, "confirm">): FieldState[] {
  const answers = new Map<string, Scalar[]>();
  const holds = (when: Conditions = {}) =>
    Object.entries(when).every(([id, wanted]) => answers.get(id)?.some((answer) => wanted.includes(answer)));

  return questions.map((question, index) => {
    const { id, when, options = [] } = question;
    const hiddenOptions = options.flatMap((option, place) => (holds(option.when) ? [] : place));
    const isShown = holds(when) && (options.length === 0 || hiddenOptions.length < options.length);
    const value = isShown ? withoutOptions(values[index] ?? null, hiddenOptions) : null;
    const assumed = isShown ? assumedValue(question, today, hiddenOptions) : null;
    const standing = isBlank(value) && isAssumed(question) ? assumed : value;
    if (standing !== null) answers.set(id, [plainValue(question, standing)].flat());
    return { question, isShown, hiddenOptions, value, assumed, standing };
  });
}
