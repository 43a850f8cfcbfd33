import type { Token } from "markdown-it";
import { digest } from "../protocol/digest.ts";
import type { Attachment } from "../protocol/records.ts";
import { adapt, markLines } from "./adapt.ts";
import { markIfWordsDropped } from "./dropped-words.ts";
import { createParser } from "./parser.ts";
import { inPieces } from "./pieces.ts";
import { isWebLink } from "./rules/links.ts";

export interface RenderOptions {
  /** The pictures that were copied for this text, by the hash of their source. */
  images?: Record<string, Attachment>;
  /** Adds `data-line` and `data-end-line` to top-level blocks and list items. */
  lines?: boolean;
  /** Nothing starts folded away, and HTML that leaves out words says so. */
  unfolded?: boolean;
}

/** Each may give `undefined`, to leave the fence as plain code. */
export interface FenceDrawers {
  highlight?(code: string, language: string): string | undefined;
  diagram?(source: string): string | undefined;
}

type Context = RenderOptions & FenceDrawers;

/** A file's name often follows the language. A path may stand in its place, after line numbers or a drive's letter. */
const FENCE_INFO = /^(?:(?!\d+(?:-\d+)?:|[A-Z]:[\\/])([\w+#-]+)(?:$|[\s:]+|(?=\{)))?(.*)$/s;

const parser = createParser();
const { escapeHtml } = parser.utils;
const { renderer } = parser;

function setRule(type: string, rule: (token: Token, context: Context) => string) {
  renderer.rules[type] = (tokens, index, _options, env) => rule(tokens[index] as Token, env as Context);
}

function enlargeable(html: string, key: string, name: string): string {
  return `<button type="button" class="picture" data-picture="${key}" aria-label="Enlarge ${name}">${html}</button>`;
}

function codeBlock(token: Token, { highlight, diagram, unfolded }: Context): string {
  const [, language = "", caption = ""] = FENCE_INFO.exec(token.info.trim()) ?? [];
  const code = token.content.replace(/\n$/, "");
  const pre = `<pre dir="ltr"><code>${highlight?.(code, language) ?? escapeHtml(code)}</code></pre>`;
  const copy = '<button type="button" class="copy" aria-label="Copy code">Copy</button>';
  const title = caption && `<p class="note">${escapeHtml(caption)}</p>\n`;
  const attributes = `${renderer.renderAttrs(token)}${language && ` data-language="${language}"`}`;
  const svg = language.toLowerCase() === "mermaid" ? diagram?.(token.content) : undefined;
  if (!svg) return `${title}<div class="code"${attributes}>${pre}${copy}</div>\n`;
  const source = `<details${unfolded ? " open" : ""}><summary>Source</summary><div class="code">${pre}${copy}</div></details>`;
  const drawing = enlargeable(svg, digest(code), "diagram");
  return `${title}<figure class="diagram"${attributes}>${drawing}${source}</figure>\n`;
}

function link(href: string): string {
  return `<a href="${escapeHtml(href)}" title="${escapeHtml(href)}" target="_blank" rel="noreferrer noopener">`;
}

/** A link's title would otherwise show only under a resting pointer. */
function titleOf(token: Token): string {
  const title = token.attrGet("title");
  return title ? ` <span class="note">${escapeHtml(String(title))}</span>` : "";
}

/** The page cannot open a file of the project, so the link's text is followed by its path, to copy. */
function filePath({ content: path, meta }: Token): string {
  const shown = meta?.isTheText ? "" : ` <code class="path">${escapeHtml(path)}</code>`;
  const copied = escapeHtml(parser.utils.lib.mdurl.decode(path));
  return `${shown}<button type="button" class="copy" data-path="${copied}" aria-label="Copy ${copied}"></button>`;
}

function picture(token: Token, { images = {} }: Context): string {
  const isInLink = token.meta?.isInLink;
  const source = String(token.attrGet("src"));
  const alt = escapeHtml(token.content || "Picture");
  if (isWebLink(source)) return isInLink ? alt : `${link(source)}${alt} (remote picture)</a>`;
  const file = images[digest(source)];
  const image = file?.images[0];
  if (!image) {
    const name = source.startsWith("data:") ? "a data URI" : parser.utils.lib.mdurl.decode(source);
    return `<span class="missing">${alt} (no picture could be read from ${escapeHtml(name)})</span>`;
  }
  // The size is given so that nothing moves when the picture loads.
  const img = `<img src="/files/${file.id}" alt="${alt}" width="${image.width}" height="${image.height}">`;
  return isInLink ? img : enlargeable(img, file.id, alt);
}

const keptSpaces = (spaces: string) => `<span class="spaces">${spaces}</span>`;

parser.core.ruler.push("adapt", adapt);
setRule("fence", codeBlock);
setRule("code_block", codeBlock);
setRule("plain", (token) => `<p class="plain"${renderer.renderAttrs(token)}>${escapeHtml(token.content)}</p>\n`);
setRule("text", ({ content }) => escapeHtml(content).replace(/ {3,}/g, keptSpaces));
setRule("indentation", ({ content }) => keptSpaces(content));
setRule("image", (token, context) => picture(token, context) + titleOf(token));
setRule("link_open", (token) => (token.meta?.isInLink ? "" : link(String(token.attrGet("href")))));
setRule("link_close", (token) => (token.meta?.isInLink ? "" : `</a>${titleOf(token)}`));
setRule("file_path", filePath);
setRule("table_open", (token) => `<div class="table"${renderer.renderAttrs(token)}><table>\n`);
setRule("table_close", () => "</table></div>\n");
setRule("details_open", ({ content }, { unfolded }) => `<details${unfolded || / open/i.test(content) ? " open" : ""}>`);

export function parseMarkdown(text: string, { lines }: RenderOptions): Token[] {
  const tokens = parser.parse(text, {});
  if (lines) markLines(tokens, text);
  return tokens;
}

export function htmlOf(text: string, tokens: Token[], context: Context): string {
  const html = inPieces(renderer.render(tokens, parser.options, { ...context }));
  return context.unfolded ? markIfWordsDropped(text, html) : html;
}

/** For a text that could not be parsed in time. */
export function plainHtml(text: string): string {
  return inPieces(`<p class="plain">${escapeHtml(text)}</p>`);
}

/** With no time limit, colours or diagrams: for short texts. */
export function renderMarkdown(text: string, options: RenderOptions = {}): string {
  return htmlOf(text, parseMarkdown(text, options), options);
}
