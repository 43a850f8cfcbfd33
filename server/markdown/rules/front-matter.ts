import type { MarkdownIt, StateBlock } from "markdown-it";
import { pushVerbatim } from "./lines.ts";

/** It must open with a key or a comment before one, since a text may also begin with a rule and have another later. */
const FRONT_MATTER = /^\uFEFF?---[ \t]*\n(?:#.*\n)*[\w"'$-]+:(?:[ \t].*)?\n(?:.*\n)*?(?:---|\.\.\.)[ \t]*(?=\n|$)/;

function frontMatterBlock(state: StateBlock, startLine: number): boolean {
  const [block] = (startLine === 0 && state.level === 0 && FRONT_MATTER.exec(state.src)) || [];
  if (!block) return false;
  pushVerbatim(state, "code_block", 0, block.split("\n").length);
  state.tokens.at(-1)?.attrSet("data-front-matter", "");
  return true;
}

/** YAML front matter is shown as it is written. CommonMark would make it a rule and one large heading. */
export function frontMatter(parser: MarkdownIt): void {
  parser.block.ruler.before("table", "front_matter", frontMatterBlock);
}
