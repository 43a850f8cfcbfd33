// What agents write without a fence, and Markdown would garble: math, drawings and indentation.

import type { MarkdownIt, StateBlock, StateCore, StateInline } from "markdown-it";
import { INTERRUPTS, lineText, pushVerbatim } from "./lines.ts";

const LONGEST_MATH_LINES = 100;
const INLINE_MATH = /\$\$[^$`]{1,500}\$\$|\$(?![\s*])[^$`\n]{1,300}(?<!\s)\$(?!\d)|\\\([^`\n]{1,300}?\\\)/y;
/** With no sign of math inside, `\[1\]` is a pair of escaped brackets. */
const BRACKETED_MATH = /\\\[(?=\s|[^\]\n]{0,300}(?:[=^]|\\[a-z{]))[^`\n]{1,300}?\\\]/y;
/** Between two prices or shell variables there may be ordinary Markdown. */
const NOT_MATH = /\*\*|\]\(|:\/\//;

const DRAWN_LINE = /^([\u2500-\u259f]|[|`+\\]-{2,3} ?[^\s|:-][^|]*$|\+[-=]{2}[^+]*\+)/;
const PART_OF_DRAWING = /[\u2500-\u259f]|^[|+]/;
const TREE_ROOT = /^[\w.~/@][^\s:]*$/;

const RULED_LINE = /^[-=_]{4}[-=_+ ]*$/;
const BOXED_LINE = /^\|.*\|$/;
/** Columns that are set apart by spaces, or a row of buttons. */
const SPACED_LINE = /\S {3,}\S|^\[[^\]]*\] +\[.*\]$/;
const TABLE_RULER = /^\|? ?:?-+:? ?\|/;
const OTHER_BLOCK = /^([-*+>] |#+ |\d+[.)] |```|~~~)/;

const INDENTATION = /[ \t]+/y;

/** Deeper than this, a list is unreadable, and the parser would soon drop the rest of the text. */
const DEEPEST_BLOCK = 24;

/** What ends the math that this line leaves open. */
function closingOf(line: string): string | undefined {
  const [, environment] = /^\\begin(\{[\w*]+\})/.exec(line) ?? [];
  if (environment) return line.includes(`\\end${environment}`) ? undefined : `\\end${environment}`;
  if (line.startsWith("\\[")) return line.includes("\\]") ? undefined : "\\]";
  return line.startsWith("$$") && !line.includes("$$", 2) ? "$$" : undefined;
}

function mathBlock(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const closing = closingOf(lineText(state, startLine, endLine));
  if (!closing) return false;
  for (let line = startLine + 1; line < Math.min(endLine, startLine + LONGEST_MATH_LINES); line++) {
    const text = lineText(state, line, endLine);
    if (text.startsWith("```") || (text === "" && !state.isEmpty(line))) return false;
    if (!text.endsWith(closing)) continue;
    if (!silent) pushVerbatim(state, "code_block", startLine, line + 1);
    return true;
  }
  return false;
}

function inlineMath(state: StateInline, silent: boolean): boolean {
  const pattern = state.src.startsWith("\\[", state.pos) ? BRACKETED_MATH : INLINE_MATH;
  pattern.lastIndex = state.pos;
  const [math] = pattern.exec(state.src) ?? [];
  if (!math || state.pos + math.length > state.posMax || NOT_MATH.test(math)) return false;
  if (!silent) state.pending += math;
  state.pos += math.length;
  return true;
}

/** A file tree or a wireframe, which needs its spaces and a font of one width. */
function drawing(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const text = (line: number) => lineText(state, line, endLine);
  const isIndented = (line: number) => (state.sCount[line] ?? 0) > (state.sCount[startLine] ?? 0);
  const continues = (line: number) =>
    text(line) !== "" && (DRAWN_LINE.test(text(line)) || PART_OF_DRAWING.test(text(line)) || isIndented(line));
  const starts = DRAWN_LINE.test(text(startLine))
    ? continues(startLine + 1)
    : DRAWN_LINE.test(text(startLine + 1)) && TREE_ROOT.test(text(startLine));
  if (!starts || silent) return starts;
  let line = startLine + 1;
  while (continues(line) || (TREE_ROOT.test(text(line)) && DRAWN_LINE.test(text(line + 1)))) line++;
  pushVerbatim(state, "code_block", startLine, line);
  return true;
}

/** A wireframe whose parts are set apart by rules, each of which would make a heading of the line above it. */
function ruledDrawing(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const text = (line: number) => lineText(state, line, endLine);
  const isRule = (line: number) => RULED_LINE.test(text(line));
  if (!isRule(startLine) && !isRule(startLine + 1)) return false;
  const isText = (line: number) => text(line) !== "" && !OTHER_BLOCK.test(text(line));
  const isRow = (line: number) => isText(line) && !TABLE_RULER.test(text(line + 1));
  const isBoxed = (line: number) => isRow(line) && BOXED_LINE.test(text(line));
  const isLaidOut = (line: number) => isBoxed(line) || (isRow(line) && SPACED_LINE.test(text(line)));
  const starts = isRule(startLine)
    ? isLaidOut(startLine + 1)
    : isText(startLine) && (isLaidOut(startLine) || isBoxed(startLine + 2));
  if (!starts || silent) return starts;
  let line = startLine + 1;
  while (isRule(line) || isLaidOut(line) || (isText(line) && isRule(line + 1))) line++;
  pushVerbatim(state, "code_block", startLine, line);
  return true;
}

/** The parser trims a paragraph, which would shift its first line against the others. */
function restoreFirstIndentation({ src, tokens }: StateCore): void {
  let lines: string[] | undefined;
  tokens.forEach(({ type, level, map }, index) => {
    const inline = tokens[index + 1];
    if (type !== "paragraph_open" || level > 0 || !map || !inline?.content.includes("\n")) return;
    lines ??= src.split("\n");
    inline.content = `${/^ */.exec(lines[map[0]] ?? "")?.[0]}${inline.content}`;
  });
}

function indentedLine(state: StateInline, silent: boolean): boolean {
  const breaks = state.src[state.pos] === "\n";
  if (!breaks && state.pos > 0) return false;
  INDENTATION.lastIndex = breaks ? state.pos + 1 : 0;
  const [spaces] = INDENTATION.exec(state.src) ?? [];
  if (!spaces) return false;
  if (!silent && breaks) state.push("softbreak", "br", 0);
  if (!silent) state.push("indentation", "", 0).content = spaces;
  state.pos = INDENTATION.lastIndex;
  return true;
}

function tooDeep(state: StateBlock, startLine: number): boolean {
  if (state.level < DEEPEST_BLOCK) return false;
  pushVerbatim(state, "plain", startLine, startLine + 1);
  return true;
}

export function verbatim(parser: MarkdownIt): void {
  parser.block.ruler.before("table", "too_deep", tooDeep);
  parser.block.ruler.before("fence", "math", mathBlock, INTERRUPTS);
  parser.block.ruler.before("fence", "drawing", drawing, INTERRUPTS);
  parser.block.ruler.before("fence", "ruled_drawing", ruledDrawing, { alt: ["paragraph"] });
  parser.core.ruler.after("block", "first_indentation", restoreFirstIndentation);
  parser.inline.ruler.before("text", "indentation", indentedLine);
  parser.inline.ruler.before("escape", "math", inlineMath);
}
