// An assumption is free text. This file reads it as an answer, where its words allow that.

import { type Option, type Picks, pickedLabels, shownLabel } from "../picks.ts";
import { isDate, localDate, resolveDate, spellDate } from "./dates.ts";
import { readValue } from "./plain-values.ts";
import type { FieldValue, Question } from "./question.ts";
import { readYesNo, yesNoOptions } from "./yes-no.ts";

const NEGATION = /\b(not?|never|without|except|but|unless|instead|rather|or)\b|n['’]t\b/i;

/** Padded with spaces, so that one text is found in another only as whole words. */
const spacedWords = (text: string) => ` ${text.replace(/([\s`,;:!?()"“”]|\.(?!\S))+/g, " ").trim()} `;

function plain(text: string): string {
  const label = shownLabel({ label: text }).toLowerCase().replaceAll("`", "");
  return label.replace(/^(the|an?) |\.$/g, "");
}

const names = (text: string, { label }: Option) => spacedWords(plain(text)).includes(spacedWords(plain(label)));

/** The card draws backticks as code, so they are no part of the text. */
const assumedText = (assumption: string) => assumption.trim().replace(/^`([^`]+)`$/, "$1");

function assumedYesNo(question: Question, assumption: string): boolean | undefined {
  const place = yesNoOptions(question)?.findIndex(({ label }) => plain(label) === plain(assumption)) ?? -1;
  return place >= 0 ? place === 0 : readYesNo(assumption);
}

/** The number in an assumption such as "3 retries" or "$1,500". A scaled one, such as "3k", is not read. */
function assumedNumber(assumption: string): number | undefined {
  const [number, ...more] = assumption.match(/-?\d+(,\d{3})*(\.\d+)?/g) ?? [];
  const scaled = /\d\s?(k|thousand|million|billion)\b/i.test(assumption);
  return number === undefined || more.length > 0 || scaled ? undefined : Number(number.replaceAll(",", ""));
}

/** The date in an assumption such as "2027-03-01 (a Monday)", "1 March 2027" or "tomorrow". */
function assumedDate(assumption: string, today: string): string | undefined {
  const words = plain(assumption);
  const [written = resolveDate(words, today), ...more] = words.match(/\d{4}-\d{2}-\d{2}/g) ?? [];
  if (isDate(written)) return more.length === 0 ? written : undefined;
  const parsed = localDate(new Date(words));
  return isDate(parsed) && / \d{4}$/.test(words) && plain(spellDate(parsed)).endsWith(` ${words}`) ? parsed : undefined;
}

/** The options in an assumption such as "Postgres", "pnpm, since the lockfile is there" or "Auth, CI and Docs". */
function assumedPicks(question: Question, assumption: string, hidden: number[]): Picks | undefined {
  const { type, options = [], allow_other } = question;
  const items = type === "choice" ? [assumption] : assumption.split(/\s*,\s*(?:and\s+)?|\s+(?:and|&|\+)\s+/);
  for (const words of [[assumption], items]) {
    const { value } = readValue(question, words.map(assumedText), { today: "", hidden });
    if (value) return value as Picks;
  }
  const named = options.filter((option, place) => !hidden.includes(place) && names(assumption, option));
  const isEachItemAnOption = items.every((item) => named.some((option) => names(item, option)));
  if (isEachItemAnOption && !NEGATION.test(assumption) && (type === "multi_choice" || named.length === 1))
    return { indices: named.map((option) => options.indexOf(option)) };
  return allow_other === false ? undefined : { indices: [], other: assumedText(assumption) };
}

/** The answer that a question's assumption stands for, or `null` if its words are no value of the question's type. */
export function assumedValue(question: Question, today: string, hiddenOptions: number[] = []): FieldValue {
  const { type, assumption } = question;
  if (assumption === undefined) return null;
  if (type === "text") return assumedText(assumption);
  if (type === "yes_no") return assumedYesNo(question, assumption) ?? null;
  if (type === "number") return assumedNumber(assumption) ?? null;
  if (type === "date") return assumedDate(assumption, today) ?? null;
  return assumedPicks(question, assumption, hiddenOptions) ?? null;
}

/** Typed text may be a path or a name, so its case counts. */
function matchesText(assumption: string, typed: string): boolean | undefined {
  const isSameNumber = /^-?\d+(\.\d+)?$/.test(typed) && assumedNumber(assumption) === Number(typed);
  if (isSameNumber || assumedText(typed) === assumedText(assumption)) return true;
  return spacedWords(assumption).includes(spacedWords(typed)) ? undefined : false;
}

function matchesPicks({ assumption = "", options = [] }: Question, picks: Picks, assumed: Picks | null) {
  if (picks.indices.length === 0 && !assumed?.indices.length) return matchesText(assumption, picks.other ?? "");
  const labels = pickedLabels(options, picks);
  if (assumed?.indices.length) return labels.join("\n") === pickedLabels(options, assumed).join("\n");
  return labels.every((label) => names(assumption, { label })) ? undefined : false;
}

/** Whether an answer is what the agent assumed. Undefined when the assumption's words cannot be compared with it. */
export function matchesAssumption(question: Question, value: FieldValue, assumed: FieldValue): boolean | undefined {
  if (question.type === "text") return matchesText(question.assumption ?? "", String(value).trim());
  if (value !== null && typeof value === "object") return matchesPicks(question, value, assumed as Picks | null);
  return assumed === null ? undefined : assumed === value;
}
