import { diffArrays } from "diff";

/** Beyond this many changed lines a diff takes too long, and the text counts as rewritten. */
export const LONGEST_EDIT = 2000;

/** A browser's text box holds every line end as LF. */
export function asTyped(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Gives each line that the edit kept its original ending, and each new line the ending that is usual in the text. */
export function restoreLineEnds(original: string, edited: string): string {
  if (!original.includes("\r")) return edited;
  const endings = original.match(/\r\n?|\n/g) ?? [];
  const usual = endings.filter((ending) => ending === "\r\n").length * 2 > endings.length ? "\r\n" : "\n";
  const lines = asTyped(edited).split("\n");
  const restored = lines.map((): string => usual);
  let [from, to] = [0, 0];
  for (const change of diffArrays(asTyped(original).split("\n"), lines, { maxEditLength: LONGEST_EDIT }) ?? []) {
    const kept = !change.added && !change.removed;
    for (let line = 0; kept && line < change.count; line++) restored[to + line] = endings[from + line] ?? usual;
    if (!change.added) from += change.count;
    if (!change.removed) to += change.count;
  }
  restored[lines.length - 1] = "";
  for (let index = lines.length - 2; index >= 0; index--) {
    // A lone CR before an empty line's LF would read as one line end.
    if (restored[index] === "\r" && lines[index + 1] === "" && restored[index + 1] === "\n") restored[index] = "\n";
  }
  return lines.map((line, index) => line + restored[index]).join("");
}
