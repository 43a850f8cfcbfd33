const WORD = /[\p{L}\p{N}]+/gu;

/** Syntax that is drawn as something other than its words: a fence's language, list numbers, ticks, entities, a picture's path. */
const DRAWN =
  /^[ >]*(```+|~~~+) ?[\w+#-]{0,20}|^[ >]*\d+[.)] |(?<=[-*+] )\[[xX]\]|&#?\w+;|(?<=!\[[^\]\n]{0,200}\])\([^\n")]*\)/gm;
const DRAWN_TAGS = /<\/?(br ?\/?|details( open)?|summary|b|strong)>|\[!(note|tip|important|warning|caution)\]/gi;

/** Whether formatting leaves out words of the source, such as a link inside the description of a picture. */
export function dropsWords(source: string, html: string): boolean {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  const targets = [...body.querySelectorAll("a, img")].map(
    (element) => element.getAttribute("href") ?? element.getAttribute("alt"),
  );
  for (const button of body.querySelectorAll("button")) button.remove();
  const shown = new Map<string, number>();
  for (const word of [body.textContent, ...targets].join(" ").match(WORD) ?? [])
    shown.set(word, (shown.get(word) ?? 0) + 1);
  for (const word of source.replace(DRAWN, " ").replace(DRAWN_TAGS, " ").match(WORD) ?? []) {
    const left = shown.get(word) ?? 0;
    if (left === 0) return true;
    shown.set(word, left - 1);
  }
  return false;
}
