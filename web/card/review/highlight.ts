// Finds a note's quote in the drawn text.

import { textNodesIn } from "../text-nodes.ts";
import type { Passage } from "./notes.ts";
import { NOT_TEXT, type SelectedText } from "./selection.tsx";
import type { SourceMap } from "./source-map.ts";
import { captionOf, type Lines, linesOfBlock } from "./text-blocks.ts";

/** A quote has spaces and bars of its own between blocks and cells, so neither is compared. */
const COMPARED = /[^\s|]/g;

interface Letter {
  node: Text;
  index: number;
}

/** What is drawn of a passage's lines. */
function lettersOn(map: SourceMap, { line, end_line }: Passage): Letter[] {
  const overlaps = ([first, last]: Lines) => first <= end_line && last >= line;
  // A list's text is all in its items, and only some of those are wanted.
  const blocks = map.blocks.filter((block) => overlaps(linesOfBlock(block)) && !block.matches("ul, ol"));
  const parts = blocks.filter((block) => overlaps(map.linesOfPart(block)));
  const elements = parts.flatMap((block) => [captionOf(block) ?? [], block].flat());
  return [...new Set(elements.flatMap((element) => textNodesIn(element)))].flatMap((node) => {
    if (node.parentElement?.closest(`${NOT_TEXT}, .diff`)) return [];
    const linesAt = map.linesIn(node);
    if (!linesAt || !overlaps([linesAt(0)[0], linesAt(node.length - 1)[1]])) return [];
    const indices = [...node.data.matchAll(COMPARED)].map(({ index }) => index);
    return indices.filter((index) => overlaps(linesAt(index))).map((index) => ({ node, index }));
  });
}

/** The first and last letter of each place where the quote is drawn. */
function* matchesIn(letters: Letter[], quote: string): Generator<[Letter, Letter], undefined> {
  const text = letters.map(({ node, index }) => node.data[index]).join("");
  const wanted = quote.match(COMPARED)?.join("");
  if (!wanted) return;
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1))
    yield [letters[at] as Letter, letters[at + wanted.length - 1] as Letter];
}

/** How often the quote is drawn on its lines before the selection that starts with `first`. */
export function repeatsBefore(map: SourceMap, passage: Passage, first: SelectedText): number {
  const matches = [...matchesIn(lettersOn(map, passage), passage.quote)];
  const selected = matches.findIndex(([{ node, index }]) => node === first.node && index >= first.start);
  return Math.max(selected, 0);
}

/** Where a note's quote is drawn, or its lines whole if the quote is their source. */
export function rangeOfNote(map: SourceMap, note: Passage): Range | undefined {
  const letters = lettersOn(map, note);
  const matches = [...matchesIn(letters, note.quote)];
  const [start, end] = matches[note.repeats ?? 0] ?? matches[0] ?? [letters[0], letters.at(-1)];
  if (!start || !end) return undefined;
  const range = new Range();
  range.setStart(start.node, start.index);
  range.setEnd(end.node, end.index + 1);
  return range;
}
