// An answer as a caller writes and reads it (a label, a list of labels, a number), and as a field holds it (by index).

import { type Option, type Picks, type Scalar, shownLabel, sortedIndices } from "../picks.ts";
import { resolveDate } from "./dates.ts";
import type { FieldValue, PlainValue, Question } from "./question.ts";
import { yesNoOptions } from "./yes-no.ts";

export type ReadValue = { value: FieldValue; fault?: undefined } | { value?: undefined; fault: string };

const MOST_NAMED = 12;

export const optionValue = (option: Option): Scalar => option.value ?? option.label;

export function plainValue({ type, options = [] }: Question, value: Exclude<FieldValue, null>): PlainValue {
  if (typeof value !== "object") return value;
  const picked = sortedIndices(value).flatMap((index) => (options[index] ? optionValue(options[index]) : []));
  const all = value.other === undefined ? picked : [...picked, value.other];
  return type === "multi_choice" ? all : (all[0] ?? "");
}

const folded = (word: Scalar) => shownLabel({ label: String(word) }).toLowerCase();

/** The option that a word names: by its value, else by its value in any case, else by its label. -1 if none. */
function optionNamed(options: Option[], word: Scalar, hidden: number[] = []): number {
  const tests = [
    (option: Option) => optionValue(option) === word,
    (option: Option) => folded(optionValue(option)) === folded(word),
    (option: Option) => folded(option.label) === folded(word),
  ];
  for (const test of tests) {
    const index = options.findIndex((option, place) => test(option) && !hidden.includes(place));
    if (index >= 0) return index;
  }
  return -1;
}

function noSuchOption(options: Option[], word: unknown, hidden: number[]): string {
  const names = options.flatMap((option, index) => (hidden.includes(index) ? [] : JSON.stringify(optionValue(option))));
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return `${JSON.stringify(word)} is not one of ${names.slice(0, MOST_NAMED).join(", ")}${more}`;
}

export const isScalar = (value: unknown): value is Scalar => ["string", "number", "boolean"].includes(typeof value);

interface Context {
  today: string;
  /** Options that the earlier answers hide. */
  hidden?: number[];
  /** A word that names no option goes into Other. */
  acceptsOther?: boolean;
}

function readPicks({ type, options = [] }: Question, sent: unknown, { hidden = [], acceptsOther }: Context): ReadValue {
  const several = type === "multi_choice";
  // A flag holds a list as "a,b".
  const isCommaList = several && typeof sent === "string" && optionNamed(options, sent) < 0;
  const words: unknown[] = isCommaList ? sent.split(",").flatMap((word) => word.trim() || []) : [sent].flat();
  if (!several && words.length > 1) return { fault: "must be one option, not a list" };
  const picks: Picks = { indices: [] };
  for (const word of words) {
    const index = isScalar(word) ? optionNamed(options, word, hidden) : -1;
    if (index >= 0) picks.indices = [...new Set([...picks.indices, index])];
    else if (acceptsOther && isScalar(word) && picks.other === undefined) picks.other = String(word);
    else return { fault: noSuchOption(options, word, hidden) };
  }
  return { value: picks };
}

function readYesOrNo(sent: Scalar, labels: Option[] = []): ReadValue {
  const word = String(sent).trim().toLowerCase();
  if (["true", "yes", "y", "1"].includes(word)) return { value: true };
  if (["false", "no", "n", "0"].includes(word)) return { value: false };
  const place = optionNamed(labels, sent);
  return place < 0 ? { fault: `${JSON.stringify(sent)} is not true or false` } : { value: place === 0 };
}

const significantDigits = (text: string) => text.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");

function readNumber(sent: Scalar): ReadValue {
  const [text, value] = [String(sent).trim(), Number(sent)];
  if (typeof sent === "boolean" || text === "" || !Number.isFinite(value))
    return { fault: `${JSON.stringify(sent)} is not a number` };
  const isExact = /^0[box]/i.test(text)
    ? Number.isSafeInteger(value)
    : significantDigits(text) === significantDigits(String(value));
  return isExact ? { value } : { fault: `${JSON.stringify(sent)} has more digits than a number holds exactly` };
}

/** Reads what a caller wrote for a question, in `initial`, `when` or `given`. Bounds are not looked at. */
export function readValue(question: Question, sent: unknown, context: Context): ReadValue {
  const { type } = question;
  if (type === "choice" || type === "multi_choice") return readPicks(question, sent, context);
  if (!isScalar(sent)) return { fault: `must be a single value for type ${type}` };
  if (type === "yes_no") return readYesOrNo(sent, yesNoOptions(question));
  if (type === "date") return { value: resolveDate(String(sent), context.today) };
  if (type !== "number") return { value: String(sent) };
  return readNumber(sent);
}
