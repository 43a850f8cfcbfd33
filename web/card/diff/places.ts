import { isOnWholeFile } from "../../../server/protocol/annotation-text.ts";
import type { Annotation } from "../../../server/protocol/result-fields.ts";
import type { DraftNote } from "../../../server/protocol/review/note-draft.ts";
import type { Passage } from "../review/notes.ts";
import { type DiffLine, type DiffSection, isContent } from "./parser/model.ts";

/** What a diff on show is, which decides what its lines are called in a note. */
export type Subject =
  /** Part of the request's own text, after `linesBefore` of its lines. */
  | { is: "sent"; linesBefore: number }
  /** How a text, or the files that a diff leaves, changed since the last round. */
  | { is: "text changes" | "file changes" };

/** The diff is all of the request's text. */
export const WHOLE_TEXT: Subject = { is: "sent", linesBefore: 0 };

type Place = Pick<Annotation, "file" | "side" | "line">;

/** Gives `undefined` for a line that takes no note. */
export function placeOf(subject: Subject, { path: file }: DiffSection, line: DiffLine): Place | undefined {
  if (line.type === "hunk") return undefined;
  if (line.new !== undefined)
    return subject.is === "text changes" ? { line: line.new } : { file, side: "new", line: line.new };
  if (subject.is !== "sent") return undefined;
  if (line.old !== undefined) return { file, side: "old", line: line.old };
  return { line: subject.linesBefore + line.at };
}

export function labelOf({ file, side, line }: Place): string {
  return `Note on ${file === undefined ? "" : `${file} `}${side === "old" ? "removed " : ""}line ${line}`;
}

/** The lines of a section from one to another, as a note's passage. It is on one side of the diff. */
export function passageOf(subject: Subject, section: DiffSection, ends: DiffLine[]): Passage | undefined {
  const indices = ends.map((line) => section.lines.indexOf(line));
  const range = section.lines.slice(Math.min(...indices), Math.max(...indices) + 1);
  const placed = range.filter((line) => placeOf(subject, section, line));
  const [first, last] = [placed[0], placed.at(-1)];
  if (!first || !last) return undefined;
  const lines = range.slice(range.indexOf(first), range.indexOf(last) + 1).filter(({ type }) => type !== "hunk");
  const offset = subject.is === "sent" ? subject.linesBefore : undefined;
  const span: Passage["span"] = offset === undefined ? undefined : [offset + first.at, offset + last.at];
  const withSigns = lines.map(({ sign, text }) => sign + text).join("\n");
  if (span && lines.some((line) => (line.old ?? line.new) === undefined))
    return { quote: withSigns, line: span[0], end_line: span[1] };

  const types = [first.type, last.type];
  const side = types.includes("removed") && !types.includes("added") ? "old" : "new";
  const own = lines.filter((line) => line[side] !== undefined);
  const file = side === "old" ? (section.oldPath ?? section.path) : section.path;
  return {
    ...(subject.is !== "text changes" && { file, side, span }),
    // The signs tell which of the quoted lines are those of the other side.
    quote: own.length < lines.length ? withSigns : own.map(({ text }) => text).join("\n"),
    line: own[0]?.[side] ?? 1,
    end_line: own.at(-1)?.[side] ?? 1,
  };
}

/** A passage of a diff's source, as a note on the file that it is in. One that covers several files stays as it is. */
export function passageInFile(sections: DiffSection[], passage: Passage): Passage {
  const { line, end_line } = passage;
  const sectionAt = (number: number) => sections.findLast(({ at, lines }) => (at ?? lines[0]?.at ?? 0) <= number);
  const section = sectionAt(line);
  if (section?.path === undefined || section !== sectionAt(end_line)) return passage;
  const lines = section.lines.filter(({ at }) => at >= line && at <= end_line);
  const ends = [...lines.slice(0, 1), ...lines.slice(-1)];
  const inFile = passageOf(WHOLE_TEXT, section, ends) ?? { file: section.path };
  return { ...passage, ...inFile, quote: passage.quote };
}

export function isNoteOn({ path, oldPath = path }: DiffSection, { file, side }: Annotation): boolean {
  return file === path || (side === "old" && file === oldPath);
}

/** The lines that a note is on. An earlier round's note counts in the old side of the changes since. */
export function linesOfNote(
  subject: Subject,
  sections: DiffSection[],
  note: Annotation & Pick<DraftNote, "span">,
  isEarlier = false,
): DiffLine[] {
  if (isOnWholeFile(note)) return [];
  const { line: firstLine = 0, end_line: lastLine = 0 } = note;
  const within = (number: number | undefined, first = firstLine, last = lastLine) =>
    number !== undefined && number >= first && number <= last;
  if (subject.is === "sent" && (note.span || !note.side)) {
    const [first, last] = note.span ?? [firstLine, lastLine];
    // Lines from "Show more lines" share one place in the text, so their numbers tell them apart.
    const isMeant = (line: DiffLine) =>
      !note.side || (isContent(line) && (line[note.side] === undefined || within(line[note.side])));
    const lines = sections.flatMap(({ lines }) =>
      lines.filter((line) => within(subject.linesBefore + line.at, first, last) && isMeant(line)),
    );
    return lines.at(-1)?.at === last - subject.linesBefore ? lines : [];
  }
  const fits = subject.is === "text changes" ? !note.side : subject.is === "sent" || note.side === "new";
  const side = isEarlier ? "old" : (note.side ?? "new");
  const isItsFile = (section: DiffSection) =>
    isEarlier ? (section.oldPath ?? section.path) === note.file : isNoteOn(section, note);
  const files = fits ? sections.filter(isItsFile) : [];
  const found = files.map(({ lines }) => lines.filter((line) => isContent(line) && within(line[side])));
  return found.find((lines) => lines.length > 0) ?? [];
}
