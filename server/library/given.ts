// Takes the answers that a script already has out of its form, which leaves a smaller form to ask.

import { InputError } from "../protocol/errors.ts";
import { checkForm, checkValue } from "../protocol/form/check.ts";
import { fieldStates } from "../protocol/form/conditions.ts";
import { optionValue, plainValue, readValue } from "../protocol/form/plain-values.ts";
import { type FieldValue, isBlank, type Question } from "../protocol/form/question.ts";
import type { Conditions, Scalar } from "../protocol/picks.ts";
import type { Values } from "./validators.ts";

/** What is known of an earlier question's answer before anything is asked. */
interface Known {
  isOpen: boolean;
  /** It can have several answers at once. */
  isList?: boolean;
  /** The given answers, or for an open question with options those that are still possible. */
  answers?: Scalar[];
  /** A given answer counts only while these hold. */
  when?: Conditions;
}

/** The conditions that the person's answers still decide, or `false` if they can never hold. */
function openConditions(when: Conditions | undefined, known: Map<string, Known>): Conditions | false {
  const open = new Map<string, Scalar[]>();
  for (const [id, wanted] of Object.entries(when ?? {})) {
    const earlier = known.get(id);
    const possible = wanted.filter((value) => earlier?.answers?.includes(value) ?? true);
    if (possible.length === 0) return false;
    for (const [openId, values] of Object.entries(earlier?.isOpen ? { [id]: possible } : (earlier?.when ?? {}))) {
      // Two conditions on a single answer allow only the values in both. A list could meet each with a different
      // tick, which one condition cannot express, so there the later condition stands.
      const before = known.get(openId)?.isList ? undefined : open.get(openId);
      const allowed = values.filter((value) => before?.includes(value) ?? true);
      if (allowed.length === 0) return false;
      open.set(openId, allowed);
    }
  }
  return Object.fromEntries(open);
}

const acceptsOther = (question: Question) => question.allow_other !== false;

function readGiven(question: Question, sent: unknown, hidden: number[], today: string): FieldValue {
  const isEmpty = typeof sent === "string" && sent.trim() === "";
  const { value = null, fault } = isEmpty
    ? {}
    : readValue(question, sent, { today, hidden, acceptsOther: acceptsOther(question) });
  if (fault !== undefined) throw new InputError(`${question.id}: ${fault}.`);
  const blankFault = question.required ? "This needs an answer." : undefined;
  const problem = isBlank(value) ? blankFault : checkValue(question, value, today, hidden);
  if (problem) throw new InputError(`${question.id}: ${problem}`);
  return value;
}

function withoutHiddenOptions(question: Question, optionConditions: (Conditions | false)[]): Question {
  const options = question.options?.flatMap((option, index) => {
    const when = optionConditions[index];
    return when ? { ...option, when: Object.keys(when).length > 0 ? when : undefined } : [];
  });
  if (!options || question.type === "yes_no") return question;
  const kept = [question.initial ?? []].flat().filter((value) => options.some((each) => optionValue(each) === value));
  const min = question.min === undefined ? undefined : Math.min(Number(question.min), options.length);
  return { ...question, options, min, initial: question.type === "choice" ? kept[0] : kept };
}

/** What `useInitial` gives a question: its initial answer, or else a blank if it is optional. */
function initialAnswer({ initial, required }: Question): unknown {
  if (String(initial ?? "").trim() !== "") return initial;
  return required ? undefined : "";
}

/** Checks the given answers, and returns them with the questions that are left. Other keys are ignored. */
export function takeGiven(
  questions: Question[],
  given: object,
  today: string,
  useInitial = false,
): { values: Values; open: Question[] } {
  const known = new Map<string, Known>();
  const values: [string, Values[string]][] = [];
  const open: Question[] = [];
  for (const question of questions) {
    const { id, options = [] } = question;
    const when = openConditions(question.when, known);
    const optionConditions = options.map((option) => openConditions(option.when, known));
    const hidden = optionConditions.flatMap((conditions, index) => (conditions ? [] : index));
    const offered = withoutHiddenOptions(question, optionConditions);
    const own: unknown = Object.hasOwn(given, id) ? Object(given)[id] : undefined;
    const sent = own ?? (useInitial ? initialAnswer(offered) : undefined);
    if (!when || (options.length > 0 && hidden.length === options.length)) {
      known.set(id, { isOpen: false, answers: [] });
    } else if (sent === undefined) {
      const asked = { ...offered, when: Object.keys(when).length > 0 ? when : undefined };
      const answers = asked.type === "yes_no" ? undefined : asked.options?.map(optionValue);
      known.set(id, { isOpen: true, isList: asked.type === "multi_choice", answers });
      open.push(asked);
    } else {
      const value = readGiven(question, sent, hidden, today);
      const blank = question.type === "multi_choice" ? [] : undefined;
      const answer = value === null || isBlank(value) ? blank : plainValue(question, value);
      known.set(id, { isOpen: false, answers: [answer ?? []].flat(), when });
      if (answer !== undefined) values.push([id, answer]);
    }
  }
  // An order that involves a given answer is left to `reviewAll`.
  const withOrder = open.map((each) => (known.get(each.after ?? "")?.isOpen ? each : { ...each, after: undefined }));
  return { values: Object.fromEntries(values), open: withOrder };
}

/** Looks at given and asked answers together: which questions they show, and where they do not go together. */
export function reviewAll(questions: Question[], answers: Values, today: string) {
  const values: FieldValue[] = [];
  const unfit: (string | undefined)[] = [];
  for (const [index, question] of questions.entries()) {
    const state = fieldStates(questions.slice(0, index + 1), { values, today })[index];
    const context = { today, hidden: state?.hiddenOptions, acceptsOther: acceptsOther(question) };
    const isAnswered = state?.isShown && Object.hasOwn(answers, question.id);
    const { value = null, fault } = isAnswered ? readValue(question, answers[question.id], context) : {};
    values.push(value);
    unfit.push(fault && `${fault}.`);
  }
  const faults = checkForm(questions, { values, today, confirm: false });
  return fieldStates(questions, { values, today }).map((state, index) => ({
    ...state,
    fault: unfit[index] ?? (state.value === null ? undefined : faults[index]),
  }));
}
