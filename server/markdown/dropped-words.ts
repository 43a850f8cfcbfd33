import { DROPS_WORDS } from "../protocol/limits.ts";

const WORD = /[\p{L}\p{N}]+/gu;

/** Syntax that is drawn as something other than its words: a fence's language, list numbers, ticks, entities, a picture's path. */
const DRAWN =
  /^[ >]*(```+|~~~+) ?[\w+#-]{0,20}|^[ >]*\d+[.)] |(?<=[-*+] )\[[xX]\]|&#?\w+;|(?<=!\[[^\]\n]{0,200}\])\([^\n"()]*\)/gm;
const DRAWN_TAGS = /<\/?(br ?\/?|details( open)?|summary|b|strong)>|\[!(note|tip|important|warning|caution)\]/gi;
/** In the source, the marks for these tags separate two words even where no space does. */
const MARKED_EDGE = /<\/?(strong|em|s|code)>/g;

/** The words that HTML of our own making shows, with the target of each link and the description of each picture. */
function shownWords(html: string): string[] {
  const targets = [...html.matchAll(/<(?:a href|img [^>]*?alt|button [^>]*?data-path)="([^"]*)"/g)].map(
    ([, target]) => target,
  );
  const text = html
    .replace(/<button.*?<\/button>/gs, "")
    .replace(MARKED_EDGE, " ")
    .replace(/<[^>]*>/g, "");
  return [text, ...targets].join(" ").replace(/&\w+;/g, " ").match(WORD) ?? [];
}

function dropsWords(source: string, html: string): boolean {
  const shown = new Map<string, number>();
  for (const word of shownWords(html)) shown.set(word, (shown.get(word) ?? 0) + 1);
  for (const word of source.replace(DRAWN, " ").replace(DRAWN_TAGS, " ").match(WORD) ?? []) {
    const left = shown.get(word) ?? 0;
    if (left === 0) return true;
    shown.set(word, left - 1);
  }
  return false;
}

/** Marks HTML that leaves out words of its source, such as a sentence in the place of a fence's language. */
export function markIfWordsDropped(source: string, html: string): string {
  return dropsWords(source, html) ? DROPS_WORDS + html : html;
}
