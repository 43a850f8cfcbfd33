import { fieldStates } from "../../../server/protocol/form/conditions.ts";
import { spellDate } from "../../../server/protocol/form/dates.ts";
import type { Entry } from "../../../server/protocol/form/entries.ts";
import {
  type FieldValue,
  type FormAnswer,
  isAssumed,
  isBlank,
  type Question,
  questionPicker,
} from "../../../server/protocol/form/question.ts";
import type { FormSpec } from "../../../server/protocol/kinds/form.ts";
import type { Picks } from "../../../server/protocol/picks.ts";
import { carries, type TypedText } from "../drafts.ts";
import { listed, plural, quoted } from "../format.ts";
import { picksInWords, unsentOther } from "../picker/rows.ts";

const MOST_LISTED = 6;

const nameOf = ({ header, question }: Question) => quoted(header ?? question, 40);

function valueInWords(question: Question, value: Exclude<FieldValue, null>): string {
  if (question.type === "secret") return `the secret in ${nameOf(question)}`;
  const picker = questionPicker(question);
  if (typeof value === "boolean") return picksInWords(picker, { indices: [value ? 0 : 1] });
  if (typeof value === "object") return picksInWords(picker, value);
  return quoted(question.type === "date" ? spellDate(String(value)) : String(value), 40);
}

/** What a form's answer says, and a warning about each assumption that it neither confirms nor overrides. */
export function answerInWords(questions: Question[], { values, confirm, today }: FormAnswer) {
  const shown = fieldStates(questions, { values, today }).filter(({ isShown }) => isShown);
  const isConfirmed = (question: Question) => confirm && isAssumed(question);
  const said = shown.flatMap(({ question, value }) => {
    if (value !== null && !isBlank(value)) return valueInWords(question, value);
    return isConfirmed(question) ? `${quoted(question.assumption ?? "", 40)} as assumed` : [];
  });
  const skipped = shown.flatMap(({ question, value }) => (isBlank(value) && !isConfirmed(question) ? question : []));
  const unconfirmed = skipped.filter(isAssumed);
  const blank = skipped.length - unconfirmed.length;
  const says = said.length > MOST_LISTED ? `the ${said.length} answers above` : said.join(" · ") || "no answers";
  return {
    says: blank > 0 ? `${says} (${plural(blank, "question")} left blank)` : says,
    caution: unconfirmed[0] && `${listed(unconfirmed.map(nameOf), 3)} will arrive as skipped, not confirmed.`,
  };
}

/** Secrets are in no draft, so the frame cannot know of one that is typed and would not be sent. */
export function secretsLeftOut(questions: Question[]): string | undefined {
  return questions.length > 0 ? `Left out: the secret in ${listed(questions.map(nameOf), 3)}.` : undefined;
}

export function unsent({ questions }: FormSpec, entries: Entry[], answer?: FormAnswer): TypedText[] {
  return questions.flatMap((question, index) => {
    const { picks, text = "" } = entries[index] ?? {};
    const value = answer?.values[index] ?? undefined;
    if (picks) return unsentOther(picks, value as Picks | undefined, `your text in Other under ${nameOf(question)}`);
    if (text === String(question.initial)) return [];
    // A number or a date is sent as it was read, and not as it was typed.
    const sent = carries(value, text) || (question.type !== "text" && !isBlank(value ?? null));
    return sent ? [] : [{ name: `your answer to ${nameOf(question)}`, text }];
  });
}
