import { signal } from "@preact/signals";
import { addDays, resolveDate } from "../../../server/protocol/form/dates.ts";
import type { Entry } from "../../../server/protocol/form/entries.ts";
import { readValue } from "../../../server/protocol/form/plain-values.ts";
import { type FieldValue, isBlank, type Question } from "../../../server/protocol/form/question.ts";
import { NO_PICKS } from "../../../server/protocol/pick-draft.ts";
import { withoutOuterLines } from "../drafts.ts";
import { picksOf } from "../picker/rows.ts";
import type { DateContext } from "./read-date.ts";
import { numberFault, numberReadings } from "./read-number.ts";

export interface Reading {
  value: FieldValue;
  /** What the text could mean, when it could mean several things. */
  candidates?: (string | number)[];
  fault?: string;
}

export function initialEntry(question: Question): Entry {
  if (question.initial === undefined) return {};
  // An initial date is stored in full, so no day is needed to read it.
  const { value = null } = readValue(question, question.initial, { today: "" });
  if (value === null) return {};
  if (typeof value === "boolean") return { picks: { ...NO_PICKS, picked: [value ? 0 : 1] } };
  return typeof value === "object"
    ? { picks: { ...NO_PICKS, picked: value.indices } }
    : { text: String(value), chosen: value };
}

const DATE_FAULT = "Enter a date, such as next Friday or 12 Sep 2027.";

export const dateReader = signal<typeof import("./read-date.ts") | undefined>(undefined);

/** The date parser is large, and few forms need it. */
export async function loadDateReader(): Promise<void> {
  dateReader.value ??= await import("./read-date.ts");
}

function dateContext(question: Question, today: string, after?: FieldValue): DateContext {
  const [min, max] = [question.min, question.max].map((bound) =>
    bound ? resolveDate(String(bound), today) : undefined,
  );
  const earliest = typeof after === "string" && !isBlank(after) ? addDays(after, 1) : undefined;
  return { today, min: earliest && earliest > (min ?? "") ? earliest : min, max };
}

/** `after` is the answer that this one must come after. */
function read(question: Question, entry: Entry, today: string, after?: FieldValue): Reading {
  const { picks = NO_PICKS, text = "", chosen, typedOn = today } = entry;
  const { type } = question;
  if (type === "choice" || type === "multi_choice") return { value: picksOf(picks) };
  if (type === "yes_no") return { value: picks.picked.length > 0 ? picks.picked[0] === 0 : null };
  if (type === "secret") return { value: text };
  if (type === "text" || text.trim() === "") return { value: withoutOuterLines(text) };
  const candidates: (string | number)[] =
    type === "number"
      ? numberReadings(text)
      : (dateReader.value?.dateReadings(text, dateContext(question, typedOn, after)) ?? []);
  const [only, second] = candidates;
  if (only === undefined) return { value: null, fault: type === "number" ? numberFault(text) : DATE_FAULT };
  if (second === undefined) return { value: only };
  const value = candidates.find((candidate) => candidate === chosen) ?? null;
  return { value, candidates, fault: value === null ? "Pick one of these readings." : undefined };
}

export function readAll(questions: Question[], entries: Entry[], today: string): Reading[] {
  const readOne = (question: Question, index: number): Reading => {
    const before = questions.findIndex(({ id }) => id === question.after);
    const earlier = questions[before];
    return read(question, entries[index] ?? {}, today, earlier && readOne(earlier, before).value);
  };
  return questions.map(readOne);
}
