// Drawn text says which lines of its source each block shows, in `data-line` and `data-end-line`.

import type { Annotation } from "../../../server/protocol/result-fields.ts";
import type { Passage } from "./notes.ts";
import { NOT_TEXT, type SelectedText } from "./selection.tsx";

export const BLOCK = "[data-line]";

export function linesOfBlock({ dataset }: HTMLElement): [first: number, last: number] {
  return [Number(dataset.line), Number(dataset.endLine)];
}

function textNodesIn(block: Element): Text[] {
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes.filter((node) => !node.parentElement?.closest(NOT_TEXT));
}

/** Source that is not drawn as its words: a link's target, a fence's language, a list's number. */
const UNDRAWN = /\]\([^)]*\)|^[\s>]*(```|~~~).*|^[\s>]*\d+[.)] /g;

/** The source line of a word: the same word, after as many repeats of it as the block shows before it. */
function lineOfWord(node: Text, offset: number, word: string, source: string[], isMarkdown: boolean) {
  const block = node.parentElement?.closest<HTMLElement>(BLOCK);
  if (!block) return undefined;
  const [first, last] = linesOfBlock(block);
  // The start of a very long block is in another element.
  if (block.hasAttribute("data-continued")) return { first, last };
  const nodes = textNodesIn(block);
  const before = [...nodes.slice(0, nodes.indexOf(node)).map(({ data }) => data), node.data.slice(0, offset)];
  let repeats = before.join("").split(word).length - 1;
  for (let line = first; line <= last; line++) {
    const text = source[line - 1] ?? "";
    repeats -= (isMarkdown ? text.replace(UNDRAWN, " ") : text).split(word).length - 1;
    if (repeats < 0) return { first: line, last: line };
  }
  return { first, last };
}

export function passageOfSelection(
  selected: SelectedText[],
  source: string[],
  isMarkdown: boolean,
): Passage | undefined {
  const lineAt = (end: 0 | -1) => {
    const part = selected.at(end);
    const words = part?.node.data.slice(part.start, part.end).matchAll(/[\p{L}\p{N}]+|\S/gu);
    const word = [...(words ?? [])].at(end);
    return part && word && lineOfWord(part.node, part.start + word.index, word[0], source, isMarkdown);
  };
  const [line, end_line] = [lineAt(0)?.first, lineAt(-1)?.last];
  if (line === undefined || end_line === undefined) return undefined;
  const text = selected.map(({ node, start, end }) => node.data.slice(start, end)).join("");
  return { quote: text.trim(), line, end_line: Math.max(line, end_line) };
}

export function passageOfBlock(block: Element, source: string[]): Passage | undefined {
  if (!block.matches(BLOCK)) return undefined;
  const [line, end_line] = linesOfBlock(block as HTMLElement);
  return { quote: source.slice(line - 1, end_line).join("\n"), line, end_line };
}

/** The block that a note is drawn under: the innermost that holds its last line, or else the nearest before it. */
export function blockOfNote(blocks: HTMLElement[], { end_line }: Annotation): HTMLElement | undefined {
  const begun = blocks.filter((block) => linesOfBlock(block)[0] <= end_line);
  return begun.findLast((block) => linesOfBlock(block)[1] >= end_line) ?? begun.at(-1);
}

/** Where a note's quote is drawn, or its blocks whole if the quote is their source. */
export function rangeOfNote(blocks: HTMLElement[], note: Annotation): Range | undefined {
  const own = blocks.filter((block) => !block.matches("ul, ol"));
  const [first, last] = [blockOfNote(own, { ...note, end_line: note.line }), blockOfNote(own, note)];
  if (!first || !last) return undefined;
  const nodes = [...new Set([first, ...own.slice(own.indexOf(first), own.indexOf(last) + 1)].flatMap(textNodesIn))];
  const quote = note.quote.replace(/\s/g, "");
  const letters = nodes.flatMap((node) => [...node.data.matchAll(/\S/g)].map(({ index }) => ({ node, index })));
  const found = letters
    .map(({ node, index }) => node.data[index])
    .join("")
    .indexOf(quote);
  const [start, end] = found < 0 ? [letters[0], letters.at(-1)] : [letters[found], letters[found + quote.length - 1]];
  if (!start || !end) return undefined;
  const range = new Range();
  range.setStart(start.node, start.index);
  range.setEnd(end.node, end.index + 1);
  return range;
}
