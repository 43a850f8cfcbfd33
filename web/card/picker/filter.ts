import { OTHER } from "../../../server/protocol/pick-draft.ts";
import { searchable } from "../../../server/protocol/searchable.ts";
import type { Row } from "./rows.ts";

/** Moving a row means drawing it anew, so only this many are moved to the top for each key. */
const MOST_PROMOTED = 50;
const NO_MATCH = 5;

const texts = new WeakMap<Row, { label: string; all: string }>();

function textsOf(row: Row) {
  const known = texts.get(row) ?? {
    label: searchable(row.label),
    all: searchable(`${row.label}\n${row.description ?? ""}`),
  };
  texts.set(row, known);
  return known;
}

/** Lower is better: the whole label, its start, the start of a word in it, anywhere in it, then the description. */
function rank(row: Row, words: string[]): number {
  const { label, all } = textsOf(row);
  if (!words.every((word) => all.includes(word))) return NO_MATCH;
  const phrase = words.join(" ");
  if (label === phrase) return 0;
  if (label.startsWith(phrase)) return 1;
  if (!words.every((word) => label.includes(word))) return 4;
  const labelWords = label.split(/[^\p{L}\p{N}]+/u);
  return words.every((word) => labelWords.some((each) => each.startsWith(word))) ? 2 : 3;
}

export interface Matches {
  /** Every row to show, in order. Other is always there, since it is needed most when nothing matches. */
  shown: Row[];
  /** The first of those, which were moved up from their places in the list. */
  promoted: Row[];
}

export function matching(rows: Row[], filter: string): Matches {
  const words = searchable(filter).split(/\s+/).filter(Boolean);
  if (words.length === 0) return { shown: rows, promoted: [] };
  const ranked = rows
    .filter(({ index }) => index !== OTHER)
    .map((row) => ({ row, rank: rank(row, words) }))
    .filter((match) => match.rank !== NO_MATCH);
  const sorted = ranked.toSorted((a, b) => a.rank - b.rank);
  const inOrder = sorted.every((match, place) => match === ranked[place]);
  const better = inOrder ? [] : sorted.filter((match) => match.rank !== sorted.at(-1)?.rank);
  const promoted = better.slice(0, MOST_PROMOTED).map(({ row }) => row);
  const rest = ranked.map(({ row }) => row).filter((row) => !promoted.includes(row));
  return { shown: [...promoted, ...rest, ...rows.filter(({ index }) => index === OTHER)], promoted };
}
