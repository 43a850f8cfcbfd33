import type { Annotation } from "./result-fields.ts";

type Place = Omit<Annotation, "comment" | "quote">;

export function isOnWholeFile({ file, side }: Place): boolean {
  return file !== undefined && side === undefined;
}

/** Such as "line 4", "src/a.ts, removed lines 7-9" or "logo.png, the whole file". */
export function placeText({ file, side, line = 0, end_line = 0 }: Place): string {
  if (isOnWholeFile({ file, side })) return `${file}, the whole file`;
  const lines = end_line > line ? `lines ${line}-${end_line}` : `line ${line}`;
  return `${file === undefined ? "" : `${file}, `}${side === "old" ? "removed " : ""}${lines}`;
}

export function noteCount({ length }: unknown[]): string {
  return length === 1 ? "1 note" : `${length} notes`;
}

/** The person's notes as Markdown, each with its place and quote. No notes give an empty text. */
export function annotationsText(annotations: Annotation[] = []): string {
  const notes = annotations.map((note, index) => {
    const quote =
      note.quote === "" && isOnWholeFile(note) ? [] : note.quote.split(/\r\n?|\n/).map((line) => `> ${line}`);
    return [`Note ${index + 1}, on ${placeText(note)}:`, ...quote, "", note.comment].join("\n");
  });
  return notes.join("\n\n");
}
