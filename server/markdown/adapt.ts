// Fits parsed Markdown to the page.

import type { StateCore, Token } from "markdown-it";
import { directionOf, RIGHT_TO_LEFT } from "../protocol/direction.ts";

const ALERT = /^\[!(note|tip|important|warning|caution)\] */i;
const DEEPEST_INLINE = 20;
const HAS_DIRECTION = /^(paragraph|heading|bullet_list|ordered_list|blockquote|table|cell|summary)_open$/;
/** How far into a list or a table its direction is looked for. */
const TOKENS_SAMPLED = 40;

function markup(state: StateCore, content: string): Token {
  return Object.assign(new state.Token("html_inline", "", 0), { content });
}

function markTask(state: StateCore, inline: Token, item: Token): void {
  const text = inline.children?.[0];
  const mark = text?.type === "text" && /^\[([ xX])\] /.exec(text.content);
  if (!mark) return;
  const [name, label] = mark[1] === " " ? ["tick", "To do"] : ["tick done", "Done"];
  text.content = text.content.slice(mark[0].length);
  inline.children?.unshift(markup(state, `<span class="${name}" role="img" aria-label="${label}"></span>`));
  item.attrSet("class", "task");
}

function markAlert(state: StateCore, inline: Token, quote: Token): void {
  const text = inline.children?.[0];
  const [mark, word = ""] = (text?.type === "text" && ALERT.exec(text.content)) || [];
  if (!text || !mark) return;
  text.content = text.content.slice(mark.length);
  const kind = word.toLowerCase();
  inline.children?.unshift(markup(state, `<b class="alert-kind">${word.charAt(0).toUpperCase()}${kind.slice(1)}</b> `));
  quote.attrSet("class", `alert alert-${kind}`);
}

/** Marks the tokens inside a link, which must not be clickable too. Copies each link's title to its end, where it shows. */
function markLinks(children: Token[]): void {
  const open: Token[] = [];
  for (const child of children) {
    if (child.type === "link_close") child.attrs = open.pop()?.attrs ?? null;
    if (open.length > 0) child.meta = { isInLink: true };
    if (child.type === "link_open") open.push(child);
  }
}

function adaptInline(state: StateCore): void {
  state.tokens.forEach((token, index) => {
    if (token.type !== "inline") return;
    if (token.children?.some(({ level }) => level > DEEPEST_INLINE)) {
      token.children = [Object.assign(new state.Token("text", "", 0), { content: token.content })];
    }
    markLinks(token.children ?? []);
    const container = state.tokens[index - 2];
    if (container?.type === "list_item_open") markTask(state, token, container);
    if (container?.type === "blockquote_open") markAlert(state, token, container);
  });
}

/** Headings descend from the card's title, and skip no level. */
function levelHeadings({ tokens }: StateCore): void {
  const openLevels: string[] = [];
  for (const token of tokens) {
    if (token.type === "heading_open") {
      while ((openLevels.at(-1) ?? "") >= token.tag) openLevels.pop();
      openLevels.push(token.tag);
    }
    if (token.type.startsWith("heading_")) token.tag = `h${Math.min(openLevels.length + 1, 6)}`;
  }
}

/** An item keeps the number that it was given, unless all so far have had the same one, as in `1. 1. 1.`. */
function numberItems({ tokens }: StateCore): void {
  const previous = new Map<number, { repeated?: string; shown: number }>();
  for (const token of tokens) {
    if (token.type === "ordered_list_open") previous.delete(token.level + 1);
    if (token.type !== "list_item_open" || !token.info) continue;
    const before = previous.get(token.level);
    const repeats = before?.repeated === token.info;
    const shown = repeats ? before.shown + 1 : Number(token.info);
    previous.set(token.level, { repeated: !before || repeats ? token.info : undefined, shown });
    token.attrSet("value", String(shown));
  }
}

function directionOfBlock(tokens: Token[], index: number, blockLevel: number): string {
  const following = tokens.slice(index + 1, index + TOKENS_SAMPLED);
  const end = following.findIndex(({ level }) => level <= blockLevel);
  const inside = end < 0 ? following : following.slice(0, end);
  const texts = inside.filter(({ type }) => type === "inline").map(({ content }) => content);
  return directionOf(texts.join(" "));
}

/** Words that run against their list keep their own order, and stay beside their marker. */
function isolate(state: StateCore, { content, children }: Token, listDirection: string): void {
  const direction = directionOf(content);
  if (direction === listDirection || !children) return;
  const afterTick = children[0]?.type === "html_inline" ? 1 : 0;
  children.splice(afterTick, 0, markup(state, `<span dir="${direction}">`));
  children.push(markup(state, "</span>"));
}

/** A list has room for markers on one side only, so all that is in it takes its direction. */
function setDirections(state: StateCore): void {
  let list: { level: number; direction: string } | undefined;
  state.tokens.forEach((token, index) => {
    if (list && token.level <= list.level) list = undefined;
    if (list && token.type === "inline") isolate(state, token, list.direction);
    if (list || !HAS_DIRECTION.test(token.type)) return;
    const direction = directionOfBlock(state.tokens, index, token.level);
    token.attrSet("dir", direction);
    if (token.type.endsWith("list_open")) list = { level: token.level, direction };
  });
}

export function adapt(state: StateCore): void {
  adaptInline(state);
  levelHeadings(state);
  numberItems(state);
  if (RIGHT_TO_LEFT.test(state.src)) setDirections(state);
}

/** Tells top-level blocks and list items which lines of the source they show, counted from 1. */
export function markLines(tokens: Token[], source: string): void {
  const lines = source.split(/\r\n?|\n/);
  for (const token of tokens) {
    if (!token.map || token.type === "details_open" || (token.level > 0 && token.type !== "list_item_open")) continue;
    let [start, end] = token.map;
    while (end > start + 1 && !lines[end - 1]?.trim()) end--;
    token.attrSet("data-line", String(start + 1));
    token.attrSet("data-end-line", String(end));
  }
}
