import type { Draft } from "../protocol/records.ts";

type Fields = Record<string, unknown>;

/** The fields of a draft, at any depth, that hold the person's own words. */
const TYPED = ["comments", "otherText", "text", "comment"];

const isFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;

function mergeText(kept: string, late: string): string {
  if (kept.includes(late)) return kept;
  const lateLines = late.split("\n");
  // The late text may have been merged once already, when it was a few keys shorter.
  const missing = kept.split("\n").filter((line) => !lateLines.some((each) => each.startsWith(line)));
  return [...missing, late].join("\n");
}

function mergeLists(kept: unknown[], late: unknown[]): unknown[] {
  const all = [...kept, ...late];
  if (!all.some(isFields)) return kept.length > 0 ? kept : late;
  const idOf = (item: unknown) => Object(item).id;
  // Files and notes have ids, and a form's entries have places.
  if (!all.every(idOf)) return kept.map((entry, index) => merge(entry, late[index]));
  const withId = (list: unknown[], id: unknown) => list.find((item) => idOf(item) === id);
  return [...new Set(all.map(idOf))].map((id) => merge(withId(kept, id), withId(late, id)));
}

function mergeFields(kept: Fields, late: Fields): Fields {
  const names = Object.keys({ ...kept, ...late });
  const merged = Object.fromEntries(names.map((name) => [name, merge(kept[name], late[name], name)]));
  // Two edits of a text cannot be joined, so the late one is put aside as Discard would.
  return late.edited !== undefined && late.edited !== merged.edited ? { ...merged, discarded: late.edited } : merged;
}

function merge(kept: unknown, late: unknown, name = ""): unknown {
  if (Array.isArray(kept) && Array.isArray(late)) return mergeLists(kept, late);
  if (isFields(kept) && isFields(late)) return mergeFields(kept, late);
  const areWords = typeof kept === "string" && typeof late === "string" && TYPED.includes(name);
  return areWords ? mergeText(kept, late) : (kept ?? late);
}

/** Joins two drafts that were written apart. Words, files and notes of both stay, and where picks differ `kept` wins. */
export function mergeDrafts(kept: Draft, late: Draft): Draft {
  return merge(kept, late) as Draft;
}
