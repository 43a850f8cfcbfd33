import { diffArrays } from "diff";

export type TextRange = [start: number, end: number];

const LONGEST_LINE = 1000;
const MOST_EDITS = 60;
/** With less than this share in common, two lines are different lines, and marks on them would be noise. */
const LEAST_IN_COMMON = 0.4;

const wordsOf = (text: string) => text.match(/[\p{L}\p{M}\p{N}_]+|\s+|./gsu) ?? [];

/** The words that differ between a removed line and the line that replaces it. */
export function changedWords(before: string, after: string): { removed: TextRange[]; added: TextRange[] } {
  const ranges = { removed: [] as TextRange[], added: [] as TextRange[] };
  const longest = Math.max(before.length, after.length);
  if (longest > LONGEST_LINE) return ranges;
  const places = { removed: 0, added: 0 };
  let common = 0;
  for (const change of diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MOST_EDITS }) ?? []) {
    const { length } = change.value.join("");
    const isCommon = !change.added && !change.removed;
    if (isCommon) common += length;
    for (const side of ["removed", "added"] as const) {
      const last = ranges[side].at(-1);
      // Changed words with one space between them read better as one mark.
      if (change[side] && last && places[side] - last[1] <= 1) last[1] = places[side] + length;
      else if (change[side]) ranges[side].push([places[side], places[side] + length]);
      if (change[side] || isCommon) places[side] += length;
    }
  }
  return common >= Math.min(before.length, after.length) * LEAST_IN_COMMON ? ranges : { removed: [], added: [] };
}
