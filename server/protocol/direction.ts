export const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const CODE_OR_ADDRESS = /`[^`\n]*`|https?:\/\/\S+/g;
const SAMPLE = 1000;

/**
 * Which way a sentence runs. A browser goes by its first letter, which turns a Persian sentence around when it begins
 * with "Redis". This goes by its words: Latin names are common in such a sentence, and the reverse is rare.
 */
export function directionOf(text: string): "ltr" | "rtl" {
  const sample = text.slice(0, SAMPLE);
  if (!RIGHT_TO_LEFT.test(sample)) return "ltr";
  const words = sample.replace(CODE_OR_ADDRESS, " ").split(/\s+/);
  const runsLeft = words.filter((word) => /\p{L}/u.test(word)).map((word) => RIGHT_TO_LEFT.test(word));
  const share = runsLeft.filter(Boolean).length / runsLeft.length;
  return share >= (runsLeft[0] ? 0.25 : 0.5) ? "rtl" : "ltr";
}
