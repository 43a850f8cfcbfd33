import { PIECE_BREAK } from "../protocol/limits.ts";

/** A browser lays out this much HTML in a few milliseconds. */
const PIECE_LENGTH = 16_000;
/** A tag, an entity, or a short run of text that ends with its line. */
const PART = /<[^>]*>|&[^;]*;|[^<&\n]{1,500}\n?|\n/gu;
const EMPTY_TAG = /^<(br|hr|img)\b|\/>$/;
const ENDS_BLOCK = /^<(br|hr|\/(p|li|tr|div|h\d|figure))>/;
const CLOSING_TAG = /^\s*<\//;
/** These elements are never cut, since half of one would make no sense. */
const KEPT_WHOLE = /^<(figure|thead|button|summary)\b/;

const nameOf = (tag: string) => /\w+/.exec(tag)?.[0];

/**
 * Cuts long HTML of our own making into pieces that each stand alone, so that a page can draw them one at a time.
 * What is open at a cut is closed, and opened again with `data-continued`.
 */
export function inPieces(html: string): string {
  if (html.length < 2 * PIECE_LENGTH) return html;
  const parts: string[] = [];
  const open: string[] = [];
  let length = 0;
  let header = "";
  let headerStart = 0;
  const reopen = (tag: string) =>
    tag === "<tbody>" ? `${header}${tag}` : tag.replace(/^<\w+/, (name) => `${name} data-continued`);

  for (const { 0: part, index } of html.matchAll(PART)) {
    const end = index + part.length;
    if (part.startsWith("</")) open.pop();
    else if (part.startsWith("<") && !EMPTY_TAG.test(part)) open.push(part);
    if (part === "<thead>") headerStart = index;
    if (part === "</thead>") header = end - headerStart < PIECE_LENGTH / 4 ? html.slice(headerStart, end) : "";
    parts.push(part);
    length += part.length;
    if (length < PIECE_LENGTH || end === html.length || CLOSING_TAG.test(html.slice(end, end + 4))) continue;

    const isInside = (name: string) => open.some((tag) => nameOf(tag) === name);
    const endsLine = (ENDS_BLOCK.test(part) && !isInside("tr")) || (part.endsWith("\n") && isInside("pre"));
    if ((!endsLine && length < 2 * PIECE_LENGTH) || open.some((tag) => KEPT_WHOLE.test(tag))) continue;
    parts.push(...open.map((tag) => `</${nameOf(tag)}>`).reverse(), PIECE_BREAK, ...open.map(reopen));
    length = 0;
  }
  return parts.join("");
}
