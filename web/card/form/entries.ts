import { signal } from "@preact/signals";
import { resolveDate } from "../../../server/protocol/checks/dates.ts";
import {
  type FieldValue,
  type FormAnswer,
  isAssumed,
  isBlank,
  type Question,
} from "../../../server/protocol/checks/fields.ts";
import { pickedLabels } from "../../../server/protocol/checks/picks.ts";
import type { Round } from "../../../server/protocol/page-calls.ts";
import { NO_PICKS, OTHER, type PickDraft, picksOf } from "../picker/rows.ts";
import { numberReadings } from "./read-number.ts";

/** What is in a field: ticks, or text with the reading that the person chose for it. */
export interface Entry {
  picks?: PickDraft;
  text?: string;
  chosen?: string | number;
}

export interface Reading {
  value: FieldValue;
  /** What the text could mean, when it could mean several things. */
  candidates?: (string | number)[];
  fault?: string;
}

const dateReader = signal<typeof import("./read-date.ts") | undefined>(undefined);

/** The date parser is large, and few forms need it. */
export async function loadDateReader(): Promise<void> {
  dateReader.value ??= await import("./read-date.ts");
}

function readings({ type, max }: Question, text: string, today: string): (string | number)[] {
  if (type === "number") return numberReadings(text);
  const looksBack = max !== undefined && resolveDate(String(max), today) <= today;
  return dateReader.value?.dateReadings(text, today, !looksBack) ?? [];
}

export function read(question: Question, { picks = NO_PICKS, text = "", chosen }: Entry, today: string): Reading {
  const { type } = question;
  if (type === "choice" || type === "multi_choice") return { value: picksOf(picks) };
  if (type === "yes_no") return { value: picks.picked.length > 0 ? picks.picked[0] === 0 : null };
  if (type === "text" || text.trim() === "") return { value: text };
  const candidates = readings(question, text, today);
  if (candidates.length > 1) {
    const value = candidates.find((candidate) => candidate === chosen) ?? null;
    return { value, candidates, fault: value === null ? "Pick one of these readings." : undefined };
  }
  const example = type === "date" ? "a date, such as next Friday or 12 Sep 2027" : "a number, such as 1500 or 2.5";
  return { value: candidates[0] ?? null, fault: candidates.length === 0 ? `Enter ${example}.` : undefined };
}

function entryFrom(question: Question, earlier: Question, value: FieldValue): Entry {
  if (value === null || isBlank(value) || earlier.type !== question.type) return {};
  if (typeof value === "boolean") return { picks: { ...NO_PICKS, picked: [value ? 0 : 1] } };
  if (typeof value !== "object") return { text: String(value), chosen: value };
  const labels = pickedLabels(earlier.options ?? [], { indices: value.indices });
  const picked = labels.map((label) => question.options?.findIndex((option) => option.label === label) ?? -1);
  const other = value.other !== undefined && question.allow_other !== false ? [OTHER] : [];
  return { picks: { picked: [...picked.filter((index) => index >= 0), ...other], otherText: value.other ?? "" } };
}

/** Fills in what the person said in earlier rounds. Numbered ids repeat by accident, so they do not count as a match. */
export function startingEntries(questions: Question[], rounds: Round[]): Entry[] {
  const answered = rounds.toReversed().flatMap(({ spec, outcome }) => {
    const values = (outcome?.answer as FormAnswer | undefined)?.values;
    return spec.kind === "form" && values
      ? spec.questions.map((asked, index) => ({ asked, value: values[index] ?? null }))
      : [];
  });
  return questions.map((question) => {
    // Confirm would send a filled-in answer in the assumption's place, and a Yes means nothing under other words.
    if (isAssumed(question)) return {};
    const hasOwnId = !/^q\d+$/.test(question.id) && question.type !== "yes_no";
    const match = answered.find(
      ({ asked }) => asked.question === question.question || (hasOwnId && asked.id === question.id),
    );
    return match ? entryFrom(question, match.asked, match.value) : {};
  });
}
