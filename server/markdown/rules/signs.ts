// A line may start with a sign that is part of what it says, and no mark of a quote, a list, a heading or a rule.

import MarkdownIt, { type MarkdownIt as Parser, type StateBlock, type StateCore, type Token } from "markdown-it";
import { anyLineText, INTERRUPTS, pushVerbatim } from "./lines.ts";

type BlockRule = (state: StateBlock, startLine: number, endLine: number, silent: boolean) => boolean;

/** A comparison, a redirection or Python's prompt. */
const OPERATOR = /^>(?:[=&/]|>[=>]|\$?\d(?!\d*[.)] ))/;
/** At the start of a list's item, `> 5 ms` is a comparison too. */
const SPACED_COMPARISON = /^> \$?\d(?!\d*[.)] )/;
const SCHEDULE = /^\*(?=[^*]{1,80}\*)(?: [\d*/,-]{1,20}){4}(?: |$)/;
const NUMBER_OF = /^# of /;
const RULE = /^[-*_][-*_ \t]*$/;
/** Nobody draws a rule longer than this. */
const LONGEST_RULE = 300;

function ownRule(name: string): BlockRule {
  const { ruler } = new MarkdownIt().block;
  ruler.enableOnly(name);
  return ruler.getRules("")[0] as BlockRule;
}

function unless(sign: RegExp, rule: BlockRule): BlockRule {
  return (state, line, endLine, silent) => !sign.test(anyLineText(state, line)) && rule(state, line, endLine, silent);
}

const [quote, rule, list, heading] = [ownRule("blockquote"), ownRule("hr"), ownRule("list"), ownRule("heading")];

function quoteWithoutOperators(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const first = anyLineText(state, startLine);
  if (!first.startsWith(">") || OPERATOR.test(first)) return false;
  if (state.tokens.at(-1)?.type === "list_item_open" && SPACED_COMPARISON.test(first)) return false;
  if (silent) return quote(state, startLine, endLine, true);
  // A quote would take the sign off each later line too.
  for (let line = startLine + 1; line < endLine && anyLineText(state, line).startsWith(">"); line++) {
    if (OPERATOR.test(anyLineText(state, line))) return quote(state, startLine, line, false);
  }
  return quote(state, startLine, endLine, false);
}

function overlongRule(state: StateBlock, line: number): boolean {
  const text = anyLineText(state, line);
  if (text.length <= LONGEST_RULE || !RULE.test(text)) return false;
  pushVerbatim(state, "plain", line, line + 1);
  return true;
}

/** Where `-` and `+` items meet, they are a change or pros and cons, so each keeps its sign as its bullet. */
function markSignedLists({ tokens }: StateCore): void {
  const lastAtLevel = new Map<number, Token>();
  tokens.forEach((token, index) => {
    if (token.type !== "bullet_list_open") return;
    const before = tokens[index - 1]?.type === "bullet_list_close" ? lastAtLevel.get(token.level) : undefined;
    lastAtLevel.set(token.level, token);
    if (!before || !["-+", "+-"].includes(before.markup + token.markup)) return;
    for (const each of [before, token]) each.attrSet("class", each.markup === "+" ? "plus" : "minus");
  });
}

export function signs(parser: Parser): void {
  const { ruler } = parser.block;
  const interruptsLists = { alt: [...INTERRUPTS.alt, "list"] };
  ruler.at("blockquote", quoteWithoutOperators, interruptsLists);
  ruler.at("hr", unless(SCHEDULE, rule), interruptsLists);
  ruler.at("list", unless(SCHEDULE, list), INTERRUPTS);
  ruler.at("heading", unless(NUMBER_OF, heading), INTERRUPTS);
  ruler.before("hr", "overlong_rule", overlongRule);
  parser.core.ruler.after("block", "signed_lists", markSignedLists);
}
