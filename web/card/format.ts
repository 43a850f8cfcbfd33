export const IS_APPLE = /Mac|iPhone|iPad/.test(globalThis.navigator?.platform);
export const MODIFIER = IS_APPLE ? "⌘" : "Ctrl";
export const ALT = IS_APPLE ? "⌥" : "Alt";

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

const LONGEST_QUOTE = 80;

/** A label or typed text as it appears in a sentence: on one line, and cut short if it is long. */
export function quoted(text: string, longest = LONGEST_QUOTE): string {
  const letters = [
    ...text
      .trim()
      .slice(0, 4 * longest)
      .replaceAll("\n", " ↵ "),
  ];
  return `“${letters.slice(0, longest).join("")}${letters.length > longest ? "…" : ""}”`;
}

/** "a, b and c", with a count in place of whatever is beyond `most`. */
export function listed(items: string[], most = 5): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : (shown[0] ?? "");
}
