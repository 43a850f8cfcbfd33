// What a person's typing means. The window and the terminal both read it here.

import { addDays, dateBounds } from "./dates.ts";
import { type FieldValue, isBlank, type Question } from "./question.ts";
import type { DateContext } from "./read-date.ts";
import { numberFault, numberReadings } from "./read-number.ts";

export interface Reading {
  value: FieldValue;
  /** What the text could mean, when it could mean several things. */
  candidates?: (string | number)[];
  fault?: string;
}

interface Context {
  today: string;
  /** The answer that this one must come after. */
  after?: FieldValue;
  /** The reading that the person picked, where there are several. */
  chosen?: FieldValue;
  /** From read-date.ts, which is large and so is loaded only for a form with a date. */
  dateReadings?(text: string, context: DateContext): string[];
}

const DATE_FAULT = "Enter a date, such as next Friday or 12 Sep 2027.";

function dateContext(question: Question, { today, after }: Context): DateContext {
  const [min, max] = dateBounds(question, today);
  const earliest = typeof after === "string" && !isBlank(after) ? addDays(after, 1) : undefined;
  return { today, min: earliest && earliest > (min ?? "") ? earliest : min, max };
}

/** The mask hides spaces that a paste brings along. A private key keeps its last line end, without which ssh refuses it. */
function readSecret(text: string): string {
  const secret = text.trim();
  return secret.includes("\n") && /\n\s*$/.test(text) ? `${secret}\n` : secret;
}

export function readTyped(question: Question, text: string, context: Context): Reading {
  const { type } = question;
  if (type === "secret") return { value: readSecret(text) };
  if (type === "text" || text.trim() === "") return { value: text };
  const candidates: (string | number)[] =
    type === "number" ? numberReadings(text) : (context.dateReadings?.(text, dateContext(question, context)) ?? []);
  const [only, second] = candidates;
  if (only === undefined) return { value: null, fault: type === "number" ? numberFault(text) : DATE_FAULT };
  if (second === undefined) return { value: only };
  const value = candidates.find((candidate) => candidate === context.chosen) ?? null;
  return { value, candidates, fault: value === null ? "Pick one of these readings." : undefined };
}
