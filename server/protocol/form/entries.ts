import { movePicks, type PickDraft } from "../pick-draft.ts";
import { type Question, questionPicker } from "./question.ts";

/** What is in a field: picks, or text with the reading that the person chose for it. */
export interface Entry {
  picks?: PickDraft;
  text?: string;
  chosen?: string | number;
  /** The day on which a date was typed, so that "tomorrow" stays the same date after midnight. */
  typedOn?: string;
}

/** Numbered ids repeat from form to form by accident, so they identify nothing. */
const hasOwnId = ({ id }: Question) => !/^q\d+$/.test(id);

/** A name that a question keeps when others are put before it, which changes a numbered id. */
export function lastingName(question: Question, questions: Question[]): string {
  if (hasOwnId(question)) return question.id;
  const sameWords = questions.filter((each) => each.question === question.question);
  return `${question.question} ${sameWords.indexOf(question)}`;
}

/** The one earlier question that this one asks again. An id wins over wording. */
export function sameQuestion(question: Question, current: Question[], earlier: Question[]): Question | undefined {
  const byId = hasOwnId(question) ? earlier.find(({ id }) => id === question.id) : undefined;
  if (byId) return byId;
  const isTaken = (asked: Question) =>
    hasOwnId(asked) && (hasOwnId(question) || current.some(({ id }) => id === asked.id));
  const worded = (asked: Question) =>
    asked.question === question.question && (!asked.header || !question.header || asked.header === question.header);
  const candidates = earlier.filter((asked) => worded(asked) && !isTaken(asked));
  const askers = current.filter(
    (each) => worded(each) && !(hasOwnId(each) && earlier.some(({ id }) => id === each.id)),
  );
  // Questions with the same words pair up in order, unless their numbers differ and the pairs would be a guess.
  return candidates.length === askers.length ? candidates[askers.indexOf(question)] : undefined;
}

/** For each question, the place of the earlier one whose entry it takes over, or -1. */
export function earlierPlaces(questions: Question[], earlier: Question[]): number[] {
  return questions.map((question) => {
    const asked = sameQuestion(question, questions, earlier);
    // A Yes means nothing under other words.
    const fits = asked?.type === question.type && (asked.type !== "yes_no" || asked.question === question.question);
    return fits ? earlier.indexOf(asked) : -1;
  });
}

/** Moves a form's draft to the form that replaces it. A new question has no entry. */
export function moveEntries(value: unknown, from: Question[], to: Question[]): (Entry | null)[] | undefined {
  if (!Array.isArray(value)) return undefined;
  return earlierPlaces(to, from).map((place, index) => {
    const [entry, asked, question]: [Entry | undefined, Question?, Question?] = [value[place], from[place], to[index]];
    if (!entry?.picks || !asked || !question) return entry ?? null;
    const picks = movePicks(entry.picks, questionPicker(asked), questionPicker(question));
    // A choice whose pick is no longer offered starts as the new form says.
    const isGone = question.type === "choice" && picks.picked.length < entry.picks.picked.length && !picks.otherText;
    return isGone ? null : { picks };
  });
}
