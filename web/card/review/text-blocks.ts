// Drawn text says which lines of its source each block shows, in `data-line` and `data-end-line`.

import type { Passage } from "./notes.ts";

export const BLOCK = "[data-line]";

export type Lines = [first: number, last: number];

export function linesOfBlock({ dataset }: HTMLElement): Lines {
  return [Number(dataset.line), Number(dataset.endLine)];
}

/** A fence's caption is drawn before its block, though it is on the block's first line. */
export function captionOf({ previousElementSibling: before }: Element): Element | undefined {
  return before?.matches("p.note") ? before : undefined;
}

export function passageOfBlock(block: Element, source: string[]): Passage | undefined {
  if (!block.matches(BLOCK)) return undefined;
  const [line, end_line] = linesOfBlock(block as HTMLElement);
  return { quote: source.slice(line - 1, end_line).join("\n"), line, end_line };
}

/** The block that a note is drawn under: the innermost that holds its last line, or else the nearest before it. */
export function blockOfNote(blocks: HTMLElement[], { end_line }: Passage): HTMLElement | undefined {
  const begun = blocks.filter((block) => linesOfBlock(block)[0] <= end_line);
  return begun.findLast((block) => linesOfBlock(block)[1] >= end_line) ?? begun.at(-1);
}
