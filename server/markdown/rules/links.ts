import type { MarkdownIt, StateCore, StateInline } from "markdown-it";

const WEB_LINK = /^(https?:\/\/|mailto:)/i;
const PICTURE_FILE =
  /!\[([^\]\n]{0,300})\]\(((?:[^()<>"\n]|\([^()\n]{0,100}\)){1,1000}\.(?:png|jpe?g|gif|webp|avif|bmp|svg))\)/iy;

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
  parser.core.ruler.after("block", "show_definitions", showDefinitions);

  // A picture may name a local file. A link that is no web link stays text, brackets and all.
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
