import { textNodesIn } from "../text-nodes.ts";

import "./hidden.css";

/** Arabic and Syriac, and the scripts of India and Sri Lanka. */
const JOINING = "[\\u0620-\\u065f\\u066e-\\u06d5\\u0710-\\u077f\\u0900-\\u0dff]";

const HIDDEN = new RegExp(
  [
    // Control, format and unassigned characters, and whatever else a font draws as nothing or as a plain space.
    "(?!\\r\\n|[\\n\\t ])[\\p{C}\\p{Z}\\p{Default_Ignorable_Code_Point}\\u2800]",
    // Inside an emoji, a joiner or a variation selector is seen as the emoji that it makes.
    "(?<!\\p{Emoji}\\ufe0f)",
    "(?<!\\p{Extended_Pictographic}[\\ufe0f\\p{Emoji_Modifier}]?\\u200d(?=\\p{Extended_Pictographic}))",
    // Between two letters of these scripts, a joiner or a non-joiner is part of the spelling, and changes their shapes.
    `(?<!${JOINING}[\\u200c\\u200d](?=${JOINING}))`,
  ].join(""),
  "u",
);

/** Splitting at this gives visible text at even places, and one hidden character at each odd place. */
const CAPTURED = new RegExp(`(${HIDDEN.source})`, "u");

export function countHidden(text: string): number {
  // Far quicker, and true of most long texts.
  if (!/[^\n\t -~]/.test(text)) return 0;
  return (text.split(CAPTURED).length - 1) / 2;
}

/** The most empty lines in a row that have more text after them. */
export function longestGap(text: string): number {
  let [longest, current] = [0, 0];
  for (const line of text.trimEnd().split("\n")) {
    current = line.trim() === "" ? current + 1 : 0;
    longest = Math.max(longest, current);
  }
  return longest;
}

function codePoint(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Text in which each invisible or direction-changing character is replaced by its code. */
export function Revealed({ text }: { text: string }) {
  if (!HIDDEN.test(text)) return <>{text}</>;
  return (
    <>{text.split(CAPTURED).map((part, index) => (index % 2 ? <mark key={index}>{codePoint(part)}</mark> : part))}</>
  );
}

/** The same for Markdown that is already drawn. */
export function revealIn(root: Element): void {
  for (const node of textNodesIn(root).filter(({ data }) => HIDDEN.test(data))) {
    const mark = (part: string) => Object.assign(document.createElement("mark"), { textContent: codePoint(part) });
    node.replaceWith(...node.data.split(CAPTURED).map((part, index) => (index % 2 ? mark(part) : part)));
  }
}
