// Turns what is selected of a drawn text into a note's quote and lines.

import type { DiffFence } from "./diff-fences.ts";
import { repeatsBefore } from "./highlight.ts";
import { LONGEST_QUOTE, type Passage } from "./notes.ts";
import type { SelectedText } from "./selection.tsx";
import type { SourceMap } from "./source-map.ts";
import type { Lines } from "./text-blocks.ts";

const HOLDS_TEXT = "td, th, li, p, pre, summary, h2, h3, h4, h5, h6, svg text";

/** What is selected of one paragraph, cell or the like, or of one `diff` fence. */
interface Run {
  holder: Element;
  fence?: DiffFence;
  parts: SelectedText[];
}

const textOf = ({ node, start, end }: SelectedText) => node.data.slice(start, end);

function runsOf(selected: SelectedText[], fences: DiffFence[]): Run[] {
  const fenceIn = new Map<Element | null | undefined, DiffFence>(fences.map((fence) => [fence.slot, fence]));
  const runs: Run[] = [];
  for (const part of selected) {
    const parent = part.node.parentElement;
    const fence = fenceIn.get(parent?.closest(".subject"));
    const holder = fence?.slot ?? parent?.closest(HOLDS_TEXT);
    const last = runs.at(-1);
    if (last && last.holder === holder) last.parts.push(part);
    else if (holder) runs.push({ holder, fence, parts: [part] });
  }
  // The line ends between tags are no part of the text.
  return runs.filter(({ parts }) => parts.some((part) => textOf(part).trim() !== ""));
}

/** The source lines of a fence that a run covers. Where the selection goes on beyond it, that is to its edge. */
function linesInFence({ parts }: Run, { opensAt, endsAt }: DiffFence, isFirst: boolean, isLast: boolean): Lines {
  const lineOf = (part?: SelectedText) => {
    const at = part?.node.parentElement?.closest<HTMLElement>("[data-at]")?.dataset.at;
    return at === undefined ? undefined : opensAt + Number(at);
  };
  const first = isFirst ? lineOf(parts[0]) : undefined;
  const last = isLast ? lineOf(parts.at(-1)) : undefined;
  return [first ?? opensAt + 1, last ?? endsAt];
}

function separator({ holder: before }: Run, { holder }: Run): string {
  // The code that was cut here has its own line end.
  if (holder.matches("pre[data-continued]")) return "";
  return holder.matches("td, th") && holder.parentElement === before.parentElement ? " | " : "\n";
}

function quoteOf(runs: Run[], source: string[]): string {
  const texts = runs.map((run, index) => {
    const before = runs[index - 1];
    const start = before ? separator(before, run) : "";
    if (run.fence) {
      const [first, last] = linesInFence(run, run.fence, index === 0, index === runs.length - 1);
      return start + source.slice(first - 1, last).join("\n");
    }
    const text = run.parts.map(textOf).join("");
    return start + (run.holder.matches("pre") ? text : text.trim());
  });
  return texts.join("").trim();
}

function firstLineOf(run: Run, map: SourceMap): number | undefined {
  if (run.fence) return linesInFence(run, run.fence, true, false)[0];
  const part = run.parts.find((each) => textOf(each).trim() !== "");
  return part && map.linesIn(part.node)?.(part.end - textOf(part).trimStart().length)[0];
}

function lastLineOf(run: Run, map: SourceMap): number | undefined {
  if (run.fence) return linesInFence(run, run.fence, false, true)[1];
  const part = run.parts.findLast((each) => textOf(each).trim() !== "");
  return part && map.linesIn(part.node)?.(part.start + textOf(part).trimEnd().length - 1)[1];
}

/** Gives `undefined` for a selection inside one `diff` fence, whose own view takes the note. */
export function passageOfSelection(selected: SelectedText[], map: SourceMap, fences: DiffFence[]): Passage | undefined {
  const runs = runsOf(selected, fences);
  const [first, last] = [runs[0], runs.at(-1)];
  if (!first?.parts[0] || !last || (first === last && first.fence)) return undefined;
  const [line, end_line] = [firstLineOf(first, map), lastLineOf(last, map)];
  if (line === undefined || end_line === undefined) return undefined;
  const passage = { quote: quoteOf(runs, map.source), line, end_line: Math.max(line, end_line) };
  // A quote that will be cut short is not looked for.
  if (passage.quote.length > LONGEST_QUOTE) return passage;
  return { ...passage, repeats: repeatsBefore(map, passage, first.parts[0]) || undefined };
}
