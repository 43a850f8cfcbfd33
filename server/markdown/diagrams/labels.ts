/** A diagram as the drawing library reads it. */
export interface Rewritten {
  source: string;
  /** Texts that the drawing must show, or else it misleads. */
  labels: string[];
  /** Texts that go under the drawing if it has no place for them. */
  notes: string[];
}

/** Signs that the library would take for the end of a label, or for Markdown. */
const SIGNS = '[](){}|"*/\\ $';
const FIRST_STAND_IN = 0xe000;
const STAND_IN = /[\ue000-\ue00c]/g;
const LINE_BREAK = /<br\s*\/?>|\\n|\n\s*/i;
const FORMATTING = /<\/?(b|i|u|s|em|strong|del|sub|sup|small|mark)>|<br\s*\/?>|\\n|[&#]\w+;/gi;

const standIn = (sign: string) => String.fromCharCode(FIRST_STAND_IN + SIGNS.indexOf(sign));

/** Swaps a label's signs for private-use characters, which `restore` swaps back in the drawing. */
export function protect(label: string): string {
  const lines = label
    .replaceAll("#quot;", '"')
    .replace(/\*\*(\w[^*]*)\*\*/g, "<b>$1</b>")
    .split(LINE_BREAK);
  return lines.map((line) => line.replace(/[[\](){}|"*\\]|(?<!<)\//g, standIn)).join("<br>");
}

/** The library takes two single stars in a label for italics, and drops them. */
export function protectStars(label: string): string {
  return label.replace(/(?<!\*)\*(?!\*)/g, protect);
}

/** Hides the spaces and signs by which the library would take a class's member apart. */
export function asOneWord(text: string): string {
  return text.replace(/[ ()*$]/g, standIn);
}

export function restore(text: string): string {
  return text.replace(STAND_IN, (each) => SIGNS.charAt(each.charCodeAt(0) - FIRST_STAND_IN));
}

export function wordsOf(label: string): string[] {
  return label.replace(FORMATTING, " ").match(/[\p{L}\p{N}]+/gu) ?? [];
}
