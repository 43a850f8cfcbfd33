import type { MarkdownIt, StateBlock, StateCore, Token } from "markdown-it";
import { anyLineText, INTERRUPTS, lineText, pushInline } from "./lines.ts";

const TAG_LINE = /^(<details(?: open)?>)? *(?:<summary>(.*?)<\/summary>)?(.*?)(<\/details>)?$/i;
const HAS_TAG = /^<(details|summary)[ >]|<\/details>$/i;
const BOLD_TAGS = /^\s*<(b|strong)>(.*)<\/\1>\s*$/i;
const OPEN_SUMMARY = /^(<details(?: open)?>)? *<summary>(?!.*<\/summary>)/i;
const DEEPEST = 10;
const LONGEST_SUMMARY_LINES = 8;

/** A line's text, or that of all the lines of a summary that starts on it, and the line after them. */
function withWholeSummary(state: StateBlock, startLine: number, endLine: number): [text: string, next: number] {
  const first = anyLineText(state, startLine);
  if (!OPEN_SUMMARY.test(first)) return [first, startLine + 1];
  const lines = [first];
  for (let line = startLine + 1; line < startLine + LONGEST_SUMMARY_LINES; line++) {
    const text = lineText(state, line, endLine);
    if (text === "" && !state.isEmpty(line)) break;
    lines.push(text);
    if (/<\/summary>/i.test(text)) return [lines.join(" "), line + 1];
  }
  return [first, startLine + 1];
}

/** Reads a line with `<details>`, `<summary>` or `</details>`. Pairing them is left until all blocks are known. */
function tagLine(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const [text, next] = withWholeSummary(state, line, endLine);
  const [, opening, summary, rest = "", closing] = (HAS_TAG.test(text) && TAG_LINE.exec(text)) || [];
  // Words straight after the tag make a sentence about it.
  if (summary === undefined && !closing && (!opening || rest)) return false;
  if (silent) return true;
  if (opening) Object.assign(state.push("details", "details", 0), { content: opening, map: [line, line + 1] });
  if (summary !== undefined) {
    pushInline(state, "summary", "summary", summary.replace(BOLD_TAGS, "$2").trim(), line).map = [line, next];
  }
  if (rest.trim()) pushInline(state, "paragraph", "p", rest.trim(), next - 1);
  if (closing) Object.assign(state.push("details_end", "details", 0), { content: closing, map: [next - 1, next] });
  state.line = next;
  return true;
}

/** Every `<details>` ends within the block that it began in. A tag with no partner shows as text. */
function pairTags(state: StateCore): void {
  const open: Token[] = [];
  const paired: Token[] = [];
  const close = () => {
    open.pop();
    paired.push(new state.Token("details_close", "details", -1));
  };
  for (const [index, token] of state.tokens.entries()) {
    while (token.level < (open.at(-1)?.level ?? 0)) close();
    if (token.type === "details_end" && open.at(-1)?.level === token.level) {
      close();
      continue;
    }
    if (token.type === "details" && open.length < DEEPEST) {
      open.push(Object.assign(token, { type: "details_open", nesting: 1 }));
    }
    if (token.type === "details" || token.type === "details_end") token.type = "plain";
    if (token.type === "summary_open" && paired.at(-1)?.type !== "details_open") {
      for (const tag of [token, state.tokens[index + 2]]) if (tag) tag.tag = "p";
    }
    paired.push(token);
  }
  while (open.length > 0) close();
  state.tokens = paired;
}

export function details(parser: MarkdownIt): void {
  parser.block.ruler.before("reference", "details", tagLine, INTERRUPTS);
  parser.core.ruler.after("block", "pair_details", pairTags);
}
