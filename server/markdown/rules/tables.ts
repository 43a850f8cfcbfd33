import type { MarkdownIt, StateBlock, StateCore } from "markdown-it";
import { lineText, pushInline } from "./lines.ts";

const RULER_CELL = /^:?-+:?$/;
const BAR = /\\.|\|/g;
const BAR_OR_CODE = /\\.|\||(?<!`)(`+)(?!`).{1,500}?(?<!`)\1(?!`)/g;
const LINE_BREAK = /<br ?\/?>/i;
/** Short rows are filled up, so a wide header over many of them would multiply the text. */
const MOST_COLUMNS = 100;

function split(row: string, marks: RegExp): string[] {
  const bars = [...row.matchAll(marks)].filter(([mark]) => mark === "|").map(({ index }) => index);
  const cells = [-1, ...bars].map((bar, place) => row.slice(bar + 1, bars[place]));
  if (cells[0] === "") cells.shift();
  if (cells.at(-1) === "") cells.pop();
  return cells;
}

/** A bar inside code is part of the code, and cells past the last column join it. */
function cellsOf(row: string, columns: number): string[] {
  const [atEveryBar, outsideCode] = [split(row, BAR), split(row, BAR_OR_CODE)];
  const cells = atEveryBar.length === columns && outsideCode.length < columns ? atEveryBar : outsideCode;
  const kept = cells.length > columns ? [...cells.slice(0, columns - 1), cells.slice(columns - 1).join("|")] : cells;
  return kept.map((cell) => cell.trim().replaceAll("\\|", "|"));
}

function alignmentOf(rulerCell: string): string | undefined {
  if (!rulerCell.endsWith(":")) return undefined;
  return rulerCell.startsWith(":") ? "align-center" : "align-right";
}

function pushRow(state: StateBlock, tag: "th" | "td", line: number, ruler: string[]): void {
  const cells = cellsOf(lineText(state, line, line + 1), ruler.length);
  state.push("tr_open", "tr", 1);
  ruler.forEach((rulerCell, column) => {
    const content = cells[column] ?? "";
    // A screen reader would announce an empty header for every cell under it.
    const cell = pushInline(state, "cell", content ? tag : "td", content, line);
    const alignment = alignmentOf(rulerCell);
    if (alignment) cell.attrSet("class", alignment);
  });
  state.push("tr_close", "tr", -1);
}

function table(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const [header, under] = [lineText(state, startLine, endLine), lineText(state, startLine + 1, endLine)];
  if (!/^(\||:|-[^ ])/.test(under) || !header.includes("|")) return false;
  if ((state.sCount[startLine] ?? 0) - state.blkIndent >= 4) return false;
  const ruler = split(under, BAR).map((cell) => cell.trim());
  if (ruler.length === 0 || ruler.length > MOST_COLUMNS || !ruler.every((cell) => RULER_CELL.test(cell))) return false;
  if (![BAR, BAR_OR_CODE].some((marks) => split(header, marks).length === ruler.length)) return false;
  if (silent) return true;

  const otherBlocks = state.md.block.ruler.getRules("blockquote");
  const isRow = (line: number) =>
    lineText(state, line, endLine) !== "" && !otherBlocks.some((starts) => starts(state, line, endLine, true));
  const open = state.push("table_open", "table", 1);
  state.push("thead_open", "thead", 1);
  pushRow(state, "th", startLine, ruler);
  state.push("thead_close", "thead", -1);
  state.push("tbody_open", "tbody", 1);
  let line = startLine + 2;
  while (isRow(line)) pushRow(state, "td", line++, ruler);
  state.push("tbody_close", "tbody", -1);
  state.push("table_close", "table", -1);
  open.map = [startLine, line];
  state.line = line;
  return true;
}

/** A cell has no other way to hold two lines than `<br>`. */
function breakCells(state: StateCore): void {
  state.tokens.forEach((inline, index) => {
    if (state.tokens[index - 1]?.type !== "cell_open" || !LINE_BREAK.test(inline.content)) return;
    inline.children = (inline.children ?? []).flatMap((child) => {
      if (child.type !== "text") return child;
      const lines = child.content.split(LINE_BREAK).map((content) => {
        return Object.assign(new state.Token("text", "", 0), { content });
      });
      return lines.flatMap((line, place) => (place ? [new state.Token("hardbreak", "br", 0), line] : line));
    });
  });
}

/** GitHub's tables, but for its rule that drops the cells past the last column. */
export function tables(parser: MarkdownIt): void {
  parser.block.ruler.at("table", table, { alt: ["paragraph", "reference"] });
  parser.core.ruler.after("inline", "break_cells", breakCells);
}
