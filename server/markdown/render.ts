import type { StateCore, Token } from "markdown-it";
import { digest } from "../protocol/digest.ts";
import { SECOND } from "../protocol/limits.ts";
import type { Rendered } from "../protocol/page-calls.ts";
import type { Attachment } from "../protocol/records.ts";
import { createParser, isWebLink } from "./parser.ts";

interface Context {
  images: Record<string, Attachment>;
  highlight(code: string, language: string): string | undefined;
}

/** The hub does nothing else meanwhile, so the fences left after this long stay plain. */
const HIGHLIGHT_TIME = SECOND;

const parser = createParser();
const { escapeHtml } = parser.utils;
const { rules } = parser.renderer;
const contextOf = (env: unknown) => env as Context;

function codeBlock(token: Token, { highlight }: Context): string {
  const language = token.info.trim().split(/[\s:{]/, 1)[0] ?? "";
  const code = token.content.replace(/\n$/, "");
  const html = highlight(code, language) ?? escapeHtml(code);
  const copy = '<button type="button" class="copy" aria-label="Copy code">Copy</button>';
  return `<div class="code"><pre dir="ltr"><code>${html}</code></pre>${copy}</div>\n`;
}

function link(href: string): string {
  return `<a href="${escapeHtml(href)}" title="${escapeHtml(href)}" target="_blank" rel="noreferrer noopener">`;
}

function picture(token: Token, { images }: Context): string {
  const source = String(token.attrGet("src"));
  const alt = escapeHtml(token.content || "Picture");
  if (isWebLink(source)) return `${link(source)}${alt} (remote picture)</a>`;
  const file = images[digest(source)];
  const image = file?.images[0];
  // The size is given so that nothing moves when the picture loads.
  if (image) return `<img src="/files/${file.id}" alt="${alt}" width="${image.width}" height="${image.height}">`;
  const name = source.startsWith("data:") ? "a data URI" : parser.normalizeLinkText(source);
  return `<span class="missing">${alt} (no picture could be read from ${escapeHtml(name)})</span>`;
}

function markTask(state: StateCore, inline: Token, item: Token): void {
  const text = inline.children?.[0];
  const mark = text?.type === "text" && /^\[([ xX])\] /.exec(text.content);
  if (!mark) return;
  const done = mark[1] !== " ";
  const box = new state.Token("html_inline", "", 0);
  box.content = `<span class="tick${done ? " done" : ""}" role="img" aria-label="${done ? "Done" : "To do"}"></span>`;
  text.content = text.content.slice(mark[0].length);
  inline.children?.unshift(box);
  item.attrSet("class", "task");
}

/** Fits the tokens to the page: task boxes, no inline styles, and headings that descend from the card's title. */
function adapt(state: StateCore): void {
  const openLevels: string[] = [];
  state.tokens.forEach((token, index) => {
    const item = state.tokens[index - 2];
    if (token.type === "inline" && item?.type === "list_item_open") markTask(state, token, item);
    if (token.type === "paragraph_open" || token.type === "list_item_open") token.attrSet("dir", "auto");
    const alignment = token.attrGet("style");
    if (alignment) token.attrs = [["class", String(alignment).replace("text-align:", "align-")]];
    if (token.type === "th_open" && state.tokens[index + 1]?.content === "") token.tag = "td";
    if (token.type === "th_close") token.tag = item?.tag ?? token.tag;
    if (token.type === "heading_open") {
      while ((openLevels.at(-1) ?? "") >= token.tag) openLevels.pop();
      openLevels.push(token.tag);
      token.attrSet("dir", "auto");
    }
    if (token.type.startsWith("heading_")) token.tag = `h${Math.min(openLevels.length + 1, 6)}`;
  });
}

parser.core.ruler.push("adapt", adapt);
rules.fence = (tokens, index, _options, env) => codeBlock(tokens[index] as Token, contextOf(env));
rules.code_block = rules.fence;
rules.image = (tokens, index, _options, env) => picture(tokens[index] as Token, contextOf(env));
rules.link_open = (tokens, index) => link(String(tokens[index]?.attrGet("href")));
rules.table_open = () => '<div class="table"><table>\n';
rules.table_close = () => "</table></div>\n";

export async function renderMarkdown(texts: string[], images: Context["images"] = {}): Promise<Rendered> {
  // The highlighter is large, so it loads with the first fence.
  const hasCode = texts.some((text) => /(```|~~~) ?\w/.test(text));
  const highlighter = hasCode ? await import("./highlight.ts") : undefined;
  const deadline = Date.now() + HIGHLIGHT_TIME;
  const context: Context = {
    images,
    highlight: (code, language) => (Date.now() < deadline ? highlighter?.highlight(code, language) : undefined),
  };
  return [...new Set(texts)].map((text) => [text, parser.render(text, { ...context })]);
}
