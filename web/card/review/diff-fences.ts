import { asTyped } from "../../../server/protocol/review/line-ends.ts";
import type { DiffSection } from "../diff/parser/model.ts";
import { parseDiff } from "../diff/parser/parse.ts";
import { BLOCK, linesOfBlock } from "./text-blocks.ts";

const FENCE = '.code:is([data-language="diff" i], [data-language="patch" i])';
const OPENING = /^([\s>*+\d.)-]*)(`{3,}|~{3,})\s*(?:diff|patch)\b/i;

/** A `diff` fence of a Markdown text, and the element that its diff view goes into. */
export interface DiffFence {
  slot: HTMLElement;
  sections: DiffSection[];
  /** The line of the opening fence, and the last line of the diff. */
  opensAt: number;
  endsAt: number;
}

/** The diff is read from the source, which still has its line ends. */
function readFence(lines: string[], from: number, to: number) {
  const opening = lines.findIndex((line, index) => index >= from && index < to && OPENING.test(line));
  const [, indent = "", marks] = OPENING.exec(lines[opening] ?? "") ?? [];
  if (!marks) return undefined;
  const margin = new RegExp(`^[ >]{0,${indent.length}}`);
  const closing = new RegExp(`^ {0,3}${marks}+\\s*$`);
  const rest = lines.slice(opening + 1, to).map((line) => line.replace(margin, ""));
  const length = rest.findIndex((line) => closing.test(line));
  const content = length < 0 ? rest : rest.slice(0, length);
  return { diff: content.join(""), opensAt: opening + 1, endsAt: opening + 1 + content.length };
}

/** Hides each `diff` fence that has been drawn since the last call, and puts an empty element in its place. */
export function takeOverFences(root: Element, source: string, known: DiffFence[]): DiffFence[] {
  const fences = [...known];
  const lines = source.split(/(?<=\n|\r(?!\n))/);
  for (const code of root.querySelectorAll<HTMLElement>(`${FENCE}:not([hidden])`)) {
    const block = code.closest<HTMLElement>(BLOCK);
    if (!block) continue;
    const [first, last] = linesOfBlock(block);
    const previous = fences.at(-1);
    if (code.hasAttribute("data-continued")) {
      code.hidden = previous !== undefined && previous.opensAt >= first;
      continue;
    }
    const fence = readFence(lines, Math.max(first - 1, previous?.endsAt ?? 0), last);
    // What was read must be what the Markdown shows. Otherwise the fence stays as it is.
    if (!fence?.diff || !asTyped(fence.diff).startsWith(code.querySelector("code")?.textContent ?? "")) continue;
    const slot = Object.assign(document.createElement("div"), { className: "subject framed" });
    code.hidden = true;
    code.after(slot);
    fences.push({ ...fence, slot, sections: parseDiff(fence.diff) });
  }
  return fences;
}
