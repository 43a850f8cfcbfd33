import { isFields } from "./repair.ts";
import type { PlainSchema } from "./schema.ts";

/** Text that the person reads. An approval's body, ids and paths always stay exactly as they were sent. */
const PROSE = [
  ...["title", "question", "header", "description", "summary", "explanation", "final_reply"],
  ...["label", "other_label", "preview", "assumption", "placeholder"],
];

const WINDOWS_PATH = /\b[a-z]:\\|(^|\s)\.{1,2}\\/i;
const QUOTED = /`[^`]*`/g;
/** A paragraph or a list item that starts in the middle of the text. */
const ESCAPED_BREAK = /[^\s"'\\](\\r)?\\n((\\r)?\\n[^\s"'\\]|([-*]|\d+\.) \S)/;
/** An escape inside a word. One that stands alone may be what the question is about. */
const ESCAPED_LETTER = /[a-z]\\u(?!00[0-7])[\da-f]{4}|\\u(?!00[0-7])[\da-f]{4}([a-z]|\\u)/i;
/** A lone Chinese, Japanese or Korean letter is a whole word. */
const ESCAPED_WORD = /^\\u[3-9a-d][\da-f]{3}[?!.]?$/i;
const HIDDEN = /[^\P{Cc}\n\r\t]|[^\P{Cf}\u200d]|\p{Cs}/u;

/** Undoes a second round of JSON escaping, where the text cannot well mean anything else. */
export function unescaped(text: string): string {
  if (!text.includes("\\") || text.includes("\n") || WINDOWS_PATH.test(text)) return text;
  const prose = text.replace(QUOTED, "x");
  const hasEscapedLetters = (ESCAPED_LETTER.test(prose) || ESCAPED_WORD.test(prose)) && !/[^\p{ASCII}]/u.test(text);
  if (!hasEscapedLetters && !ESCAPED_BREAK.test(prose)) return text;
  try {
    const plain: string = JSON.parse(`"${text.replace(/\\.|"/g, (found) => (found === '"' ? '\\"' : found))}"`);
    return HIDDEN.test(plain) ? text : plain;
  } catch {
    // A backslash that starts no escape shows that the text was not escaped.
    return text;
  }
}

/** These name options by their labels, so they must change as the labels do. */
const NAMES_LABELS = ["initial", "when"];

function withAllUnescaped(value: unknown): unknown {
  if (typeof value === "string") return unescaped(value);
  if (Array.isArray(value)) return value.map(withAllUnescaped);
  return isFields(value)
    ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withAllUnescaped(inner)]))
    : value;
}

/** Repaired arguments with each piece of prose in them unescaped. */
export function withProseUnescaped(value: unknown, schema: PlainSchema, name = ""): unknown {
  if (NAMES_LABELS.includes(name)) return withAllUnescaped(value);
  if (typeof value === "string") return PROSE.includes(name) ? unescaped(value) : value;
  const { items, properties } = schema;
  if (items && Array.isArray(value)) return value.map((item) => withProseUnescaped(item, items));
  if (!properties || !isFields(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [
    key,
    withProseUnescaped(inner, properties[key] ?? {}, key),
  ]);
  return Object.fromEntries(entries);
}
