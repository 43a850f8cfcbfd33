import { checkValue } from "../../../server/protocol/form/check.ts";
import { type FieldState, fieldStates } from "../../../server/protocol/form/conditions.ts";
import { type Entry, sameQuestion } from "../../../server/protocol/form/entries.ts";
import {
  type FieldValue,
  type FormAnswer,
  isAssumed,
  isBlank,
  type Question,
  questionPicker,
} from "../../../server/protocol/form/question.ts";
import type { Round } from "../../../server/protocol/page-calls.ts";
import { indexOfLabel, movePicks, NO_PICKS, OTHER } from "../../../server/protocol/pick-draft.ts";
import { ownOtherIndex } from "../../../server/protocol/picks.ts";
import { initialEntry } from "./entries.ts";

/** An earlier answer as this question's entry, or `undefined` if it no longer fits. */
function entryFrom(
  question: Question,
  asked: Question,
  value: Exclude<FieldValue, null>,
  today: string,
): Entry | undefined {
  const [from, to] = [questionPicker(asked), questionPicker(question)];
  const placeOf = (label = "") => indexOfLabel(to, label) ?? [];
  const withPicks = (picked: number[], otherText = "") =>
    picked.length > 0 ? { picks: { picked: [...new Set(picked)], otherText } } : undefined;
  // A Yes or No is carried over only if the question has the same words.
  if (typeof value === "boolean")
    return asked.question === question.question
      ? withPicks([placeOf(from.options[value ? 0 : 1]?.label)].flat())
      : undefined;
  if (typeof value !== "object") {
    // Without an `initial`, an answer that is out of the new bounds is still the best start.
    const givesWay = question.initial !== undefined && checkValue(question, value, today) !== undefined;
    return givesWay ? undefined : { text: String(value), chosen: value };
  }
  const picked = value.indices.flatMap((index) => placeOf(from.options[index]?.label));
  if (value.other === undefined) return withPicks(picked);
  const nowOffered = indexOfLabel(to, value.other);
  if (nowOffered !== undefined && nowOffered !== ownOtherIndex(to)) return withPicks([...picked, nowOffered]);
  return to.otherLabel ? withPicks([...picked, OTHER], value.other) : withPicks(picked);
}

/** The question's `initial`, without what the person took out of the earlier question's. */
function remainingInitial(question: Question, { question: asked, value }: FieldState): Entry {
  const entry = initialEntry(question);
  const wasCleared = isBlank(value) && asked.initial !== undefined;
  if (question.type !== "multi_choice") return wasCleared || (isAssumed(question) && !isBlank(value)) ? {} : entry;
  const kept = value !== null && typeof value === "object" ? value.indices : [];
  const unticked = (initialEntry(asked).picks?.picked ?? []).filter((index) => !kept.includes(index));
  const removed = movePicks({ ...NO_PICKS, picked: unticked }, questionPicker(asked), questionPicker(question)).picked;
  return { picks: { ...NO_PICKS, picked: (entry.picks?.picked ?? []).filter((index) => !removed.includes(index)) } };
}

/** Fills in a form with what the person said in earlier rounds, the latest first, and else with each `initial`. */
export function startingEntries(questions: Question[], rounds: Round[]): Entry[] {
  const answered = rounds.toReversed().flatMap(({ spec, outcome }) => {
    const answer = outcome?.answer as FormAnswer | undefined;
    return spec.kind === "form" && answer
      ? { ...answer, asked: spec.questions, states: fieldStates(spec.questions, answer) }
      : [];
  });
  return questions.map((question) => {
    for (const { asked, states, confirm, today } of answered) {
      const same = sameQuestion(question, questions, asked);
      const state = states.find((each) => each.question === same);
      if (!state?.isShown) continue;
      if (state.question.type !== question.type || question.type === "secret") break;
      const value = confirm ? state.standing : state.value;
      // For an assumed question, Confirm would send a filled-in answer in the assumption's place.
      const carries = value !== null && !isBlank(value) && !isAssumed(question);
      return (carries && entryFrom(question, state.question, value, today)) || remainingInitial(question, state);
    }
    return initialEntry(question);
  });
}
