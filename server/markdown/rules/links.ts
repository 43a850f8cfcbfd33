import type { MarkdownIt, StateCore, StateInline } from "markdown-it";

const WEB_LINK = /^(https?:\/\/|mailto:)/i;
const PICTURE_FILE =
  /!\[([^\]\n]{0,300})\]\(((?:[^()<>"\n]|\([^()\n]{0,100}\)){1,1000}\.(?:png|jpe?g|gif|webp|avif|bmp|svg))\)/iy;

/** In round brackets, a path in angle brackets, or one without spaces that may hold brackets, as `app/(shop)/a.ts` does. */
const LINKED_PATH = /\((?:<([^<>\n]{1,1000})>|((?:[^\s()]|\([^\s()]{0,100}\)){1,1000}))\)/y;
/** A drive's letter, `file:` and the line number in `a.ts:12` are not the scheme of an address. */
const SCHEME = /^(?!file:)[a-z][a-z\d+.-]+:(?!\d)/i;
/** After one of these, brackets are code, as in `handlers[0](event)`, or belong to a picture. */
const BEFORE_NO_LINK = /[a-z\d\])!]/i;

export function isWebLink(link: string): boolean {
  return WEB_LINK.test(link);
}

/** Agents paste a picture's path as it is, with its spaces and backslashes. */
function pastedPath(state: StateInline, silent: boolean): boolean {
  PICTURE_FILE.lastIndex = state.pos;
  const [whole, alt = "", path = ""] = PICTURE_FILE.exec(state.src) ?? [];
  if (!whole || !/ |^[a-z]:\\/i.test(path) || state.pos + whole.length > state.posMax) return false;
  if (!silent) {
    const token = state.push("image", "img", 0);
    token.attrSet("src", state.md.normalizeLink(path.trim().replaceAll("\\ ", " ")));
    token.content = alt;
  }
  state.pos += whole.length;
  return true;
}

/** A link to a file becomes its text and a `file_path` token. */
function fileLink(state: StateInline, silent: boolean): boolean {
  const { src, pos, posMax } = state;
  if (src[pos] !== "[" || state.linkLevel > 0 || BEFORE_NO_LINK.test(src[pos - 1] ?? "")) return false;
  const textEnd = state.md.helpers.parseLinkLabel(state, pos, true);
  if (textEnd < 0) return false;
  LINKED_PATH.lastIndex = textEnd + 1;
  const [target, inAngles, bare] = LINKED_PATH.exec(src) ?? [];
  const path = inAngles ?? bare;
  if (!target || !path || SCHEME.test(path) || textEnd + target.length >= posMax) return false;
  if (!silent) {
    Object.assign(state, { pos: pos + 1, posMax: textEnd });
    state.md.inline.tokenize(state);
    const isTheText = src.slice(pos + 1, textEnd).replaceAll("`", "") === path;
    Object.assign(state.push("file_path", "", 0), { content: path, meta: { isTheText } });
  }
  Object.assign(state, { pos: textEnd + 1 + target.length, posMax });
  return true;
}

/** A line like `[1]: https://example.com` is how agents cite a source, so it stays on show. */
function showDefinitions({ src, tokens }: StateCore): void {
  let lines: string[] | undefined;
  for (const token of tokens) {
    if (token.type !== "reference_definition" || !token.map) continue;
    lines ??= src.split("\n");
    Object.assign(token, { type: "plain", hidden: false, content: lines.slice(...token.map).join("\n") });
  }
}

export function links(parser: MarkdownIt): void {
  parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
  // An address shows as it was written, not decoded.
  parser.normalizeLinkText = (link) => link;
  parser.inline.ruler.before("image", "pasted_path", pastedPath);
  parser.inline.ruler.before("link", "file_link", fileLink);
  parser.core.ruler.after("block", "show_definitions", showDefinitions);

  // A picture may name a local file. Any other link that is no web link stays text, brackets and all.
  let inImage = false;
  parser.validateLink = (link) => inImage || isWebLink(link);
  parser.core.ruler.before("block", "leave_image", () => {
    inImage = false;
  });
  parser.inline.ruler.before("linkify", "note_image", (state, silent) => {
    if (!silent) inImage = state.src.startsWith("![", state.pos);
    return false;
  });
}
