import { assumedItems, assumedNumber, assumedYesNo } from "../../../server/protocol/form/assumptions.ts";
import { isDate } from "../../../server/protocol/form/dates.ts";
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
import { indexOfLabel, NO_PICKS, OTHER } from "../../../server/protocol/pick-draft.ts";
import { ownOtherIndex } from "../../../server/protocol/picks.ts";
import { initialEntry } from "./entries.ts";

/** A confirmed assumption, as the answer that it stands for. */
function assumedValue(asked: Question): FieldValue {
  const { type, assumption = "" } = asked;
  if (type === "yes_no") return assumedYesNo(asked) ?? null;
  if (type === "number") return assumedNumber(asked) ?? null;
  if (type === "date") return isDate(assumption) ? assumption : null;
  if (type === "text") return assumption;
  const picker = questionPicker(asked);
  const labels = picker.multiple && indexOfLabel(picker, assumption) === undefined ? assumedItems(asked) : [assumption];
  const indices = labels.map((label) => indexOfLabel(picker, label));
  return indices.every((index) => index !== undefined) ? { indices } : { indices: [], other: assumption };
}

function entryFrom(question: Question, asked: Question, value: FieldValue): Entry {
  if (value === null || asked.type !== question.type || asked.type === "secret") return {};
  const [from, to] = [questionPicker(asked), questionPicker(question)];
  const placeOf = (label = "") => indexOfLabel(to, label) ?? [];
  if (typeof value === "boolean") {
    // A Yes means nothing under other words.
    const picked = asked.question === question.question ? [placeOf(from.options[value ? 0 : 1]?.label)].flat() : [];
    return { picks: { ...NO_PICKS, picked } };
  }
  if (typeof value !== "object") return { text: String(value), chosen: value };
  const picked = value.indices.flatMap((index) => placeOf(from.options[index]?.label));
  if (value.other === undefined) return { picks: { ...NO_PICKS, picked } };
  const nowOffered = indexOfLabel(to, value.other);
  if (nowOffered !== undefined && nowOffered !== ownOtherIndex(to))
    return { picks: { ...NO_PICKS, picked: [...new Set([...picked, nowOffered])] } };
  return { picks: to.otherLabel ? { picked: [...picked, OTHER], otherText: value.other } : { ...NO_PICKS, picked } };
}

/** Fills in a form with what the person said in earlier rounds, the latest first, and else with each `initial`. */
export function startingEntries(questions: Question[], rounds: Round[]): Entry[] {
  return questions.map((question) => {
    // Confirm would send a filled-in answer in the assumption's place.
    if (isAssumed(question)) return initialEntry(question);
    for (const { spec, outcome } of rounds.toReversed()) {
      const answer = outcome?.answer as FormAnswer | undefined;
      if (spec.kind !== "form" || !answer) continue;
      const asked = sameQuestion(question, questions, spec.questions);
      if (!asked) continue;
      const given = answer.values[(spec.questions as Question[]).indexOf(asked)] ?? null;
      if (!isBlank(given)) return entryFrom(question, asked, given);
      return answer.confirm && isAssumed(asked)
        ? entryFrom(question, asked, assumedValue(asked))
        : initialEntry(question);
    }
    return initialEntry(question);
  });
}
