// What agents write without a fence, and Markdown would garble: math, drawings, indentation and Windows paths.

import type { MarkdownIt, StateBlock, StateCore, StateInline } from "markdown-it";
import { INTERRUPTS, lineText, pushVerbatim } from "./lines.ts";

const LONGEST_MATH_LINES = 100;
const INLINE_MATH = /\$\$[^$`]{1,500}\$\$|\$(?![\s*])[^$`\n]{1,300}(?<!\s)\$(?!\d)|\\\([^`\n]{1,300}?\\\)/y;
/** Between two prices or shell variables there may be ordinary Markdown. */
const NOT_MATH = /\*\*|\]\(|:\/\//;

const DRAWN_LINE = /^([\u2500-\u259f]|[|`+\\]-{2,3} ?[^\s|:-][^|]*$|\+[-=]{2}[^+]*\+)/;
const PART_OF_DRAWING = /[\u2500-\u259f]|^[|+]/;
const TREE_ROOT = /^[\w.~/@][^\s:]*$/;

const WINDOWS_PATH = /[a-z]:\\|^\\\\\w|\w\\\w|^\.{1,2}\\|%\\/i;
const LONGEST_WORD = 300;
const INDENTATION = /[ \t]+/y;

/** Deeper than this, a list is unreadable, and the parser would soon drop the rest of the text. */
const DEEPEST_BLOCK = 24;

function mathBlock(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const first = lineText(state, startLine, endLine);
  const closing = first === "\\[" ? "\\]" : "$$";
  if (first !== "\\[" && (!first.startsWith("$$") || first.includes("$$", 2))) return false;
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
  INLINE_MATH.lastIndex = state.pos;
  const [math] = INLINE_MATH.exec(state.src) ?? [];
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

/** In `C:\users\.config` a backslash is part of the path, and escapes nothing. */
function pathBackslash(state: StateInline, silent: boolean): boolean {
  if (state.src[state.pos] !== "\\") return false;
  const head = state.src
    .slice(Math.max(0, state.pos - LONGEST_WORD), state.pos)
    .split(/\s/)
    .at(-1);
  const tail = state.src.slice(state.pos, state.pos + LONGEST_WORD).split(/\s/, 1)[0];
  if (!WINDOWS_PATH.test(`${head}${tail}`)) return false;
  if (!silent) state.pending += "\\";
  state.pos++;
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
  parser.core.ruler.after("block", "first_indentation", restoreFirstIndentation);
  parser.inline.ruler.before("text", "indentation", indentedLine);
  parser.inline.ruler.before("escape", "math", inlineMath);
  parser.inline.ruler.before("escape", "path_backslash", pathBackslash);
}
