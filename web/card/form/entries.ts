import { signal } from "@preact/signals";
import { assumedValue } from "../../../server/protocol/form/assumptions.ts";
import type { Entry } from "../../../server/protocol/form/entries.ts";
import { readValue } from "../../../server/protocol/form/plain-values.ts";
import { type FieldValue, isAssumed, isBlank, type Question } from "../../../server/protocol/form/question.ts";
import { type Reading, readTyped } from "../../../server/protocol/form/typed.ts";
import { NO_PICKS, OTHER, type PickDraft } from "../../../server/protocol/pick-draft.ts";
import type { Picks } from "../../../server/protocol/picks.ts";
import { withoutOuterLines } from "../drafts.ts";
import { picksOf } from "../picker/rows.ts";

/** The entry that would send this value. */
export function entryOf(value: FieldValue): Entry {
  if (value === null) return {};
  if (typeof value === "boolean") return { picks: { ...NO_PICKS, picked: [value ? 0 : 1] } };
  return typeof value === "object" ? { picks: pickDraftOf(value) } : { text: String(value), chosen: value };
}

/** The draft that would send these picks. */
export function pickDraftOf({ indices, other }: Picks): PickDraft {
  return { picked: other === undefined ? indices : [...indices, OTHER], otherText: other ?? "" };
}

export function initialEntry(question: Question): Entry {
  if (question.initial === undefined) return {};
  // An initial date is stored in full, so no day is needed to read it.
  return entryOf(readValue(question, question.initial, { today: "" }).value ?? null);
}

export const dateReader = signal<typeof import("../../../server/protocol/form/read-date.ts") | undefined>(undefined);

/** The date parser is large, and few forms need it. */
export async function loadDateReader(): Promise<void> {
  dateReader.value ??= await import("../../../server/protocol/form/read-date.ts");
}

/** `after` is the answer that this one must come after. */
function read(question: Question, entry: Entry, today: string, after?: FieldValue): Reading {
  const { picks = NO_PICKS, text = "", chosen, typedOn = today } = entry;
  const { type } = question;
  if (type === "choice" || type === "multi_choice") return { value: picksOf(picks) };
  if (type === "yes_no") return { value: picks.picked.length > 0 ? picks.picked[0] === 0 : null };
  const typed = type === "secret" ? text : withoutOuterLines(text);
  return readTyped(question, typed, { today: typedOn, after, chosen, dateReadings: dateReader.value?.dateReadings });
}

export function readAll(questions: Question[], entries: Entry[], today: string): Reading[] {
  const readOne = (question: Question, index: number): Reading => {
    const before = questions.findIndex(({ id }) => id === question.after);
    const earlier = questions[before];
    let after = earlier ? readOne(earlier, before).value : null;
    if (earlier && isAssumed(earlier) && isBlank(after)) after = assumedValue(earlier, today);
    return read(question, entries[index] ?? {}, today, after);
  };
  return questions.map(readOne);
}
