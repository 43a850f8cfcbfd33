import { shownLabel } from "../picks.ts";
import { spellDate } from "./dates.ts";
import type { Question } from "./question.ts";
import { readYesNo, yesNoOptions } from "./yes-no.ts";

/** An answer as the agent gets it. */
export type AnswerValue = string | string[] | number | boolean;

function plain(text: string): string {
  const label = shownLabel({ label: text }).toLowerCase().replaceAll("`", "");
  return label.replace(/^(the|an?) |\.$/g, "");
}

/** The boolean that a yes/no question's assumption stands for, if its words tell. */
export function assumedYesNo(question: Question): boolean | undefined {
  const assumption = question.assumption ?? "";
  const place = yesNoOptions(question)?.findIndex(({ label }) => plain(label) === plain(assumption)) ?? -1;
  return place >= 0 ? place === 0 : readYesNo(assumption);
}

/** The number in an assumption such as "3 retries" or "$1,500". A scaled one, such as "3k", is not read. */
export function assumedNumber({ assumption = "" }: Question): number | undefined {
  const [number, ...more] = assumption.match(/-?\d+(,\d{3})*(\.\d+)?/g) ?? [];
  const scaled = /\d\s?(k|thousand|million|billion)\b/i.test(assumption);
  return number === undefined || more.length > 0 || scaled ? undefined : Number(number.replaceAll(",", ""));
}

/** The items of an assumption such as "Auth, CI and Docs". */
export function assumedItems({ assumption = "" }: Question): string[] {
  return assumption.split(/\s*,\s*(?:and\s+)?|\s+(?:and|&|\+)\s+/).filter(Boolean);
}

const NEGATION = /\b(not?|never|without|except|but|unless|instead|rather|or)\b|n['’]t\b/;

/** Padded with spaces, so that one text is found in another only as whole words. */
const spacedWords = (text: string) =>
  ` ${plain(text)
    .replace(/[,;:!?()"“”]|\.(?!\S)/g, " ")
    .replace(/\s+/g, " ")
    .trim()} `;

/** For an assumption that says more than the answer, such as "Use Postgres" or "pnpm, since the lockfile is there". */
function matchesWithinSentence(
  { type, assumption = "", options = [] }: Question,
  answers: string[],
): boolean | undefined {
  const sentence = spacedWords(assumption);
  const isNamed = (text: string) => sentence.includes(spacedWords(text));
  const named = options.map(({ label }) => label).filter(isNamed);
  if (!answers.every(isNamed)) return false;
  if (named.length === 0 || NEGATION.test(sentence)) return undefined;
  if (named.every((label) => answers.includes(label))) return true;
  return type === "multi_choice" ? false : undefined;
}

/** Whether an answer is what the agent assumed. Undefined when the assumption's words cannot be compared with it. */
export function matchesAssumption(question: Question, value: AnswerValue): boolean | undefined {
  const assumption = plain(question.assumption ?? "");
  if (typeof value === "boolean" || typeof value === "number") {
    const assumed = typeof value === "boolean" ? assumedYesNo(question) : assumedNumber(question);
    return assumed === undefined ? undefined : assumed === value;
  }
  if (Array.isArray(value)) {
    const sorted = (items: string[]) => items.map(plain).sort().join("\n");
    const isSame = plain(value.join(", ")) === assumption || sorted(value) === sorted(assumedItems(question));
    return isSame || matchesWithinSentence(question, value);
  }
  if (question.type === "date") {
    const written = /\d{4}-\d{2}-\d{2}/.exec(assumption)?.[0];
    if (written) return written === value;
    return / \d/.test(assumption) && plain(spellDate(value)).endsWith(` ${assumption}`) ? true : undefined;
  }
  const isBareNumber = /^-?\d+(\.\d+)?$/.test(value.trim());
  const isSame = plain(value) === assumption || (isBareNumber && assumedNumber(question) === Number(value));
  return isSame || matchesWithinSentence(question, [value]);
}
