import type { Annotation } from "../result-fields.ts";

/** A note as a draft keeps it. One on a whole file has the line of that file's header, which is not sent. */
export interface DraftNote extends Annotation {
  id: string;
  line: number;
  end_line: number;
  /** Its first and last line in the text as sent, where `line` and `end_line` count in a diff's file. */
  span?: [number, number];
  /** Its box is open for typing. */
  open?: boolean;
  /** Taken away, and kept so that it can be brought back. */
  removed?: boolean;
}

/** The draft `value` of a request that takes notes. */
export interface ReviewDraft {
  notes?: DraftNote[];
  /** The files of a diff that are marked as viewed. */
  viewed?: string[];
  /** An approval's text while its editor is open. */
  edited?: string;
  /** The edits that Discard put aside. */
  discarded?: string;
}

/** The first release kept an approval's edited text as the whole value. */
export function reviewDraftOf(value: unknown): ReviewDraft {
  return typeof value === "string" ? { edited: value } : ((value ?? {}) as ReviewDraft);
}

export function linesOf(text: string): string[] {
  return text.replace(/(\r\n?|\n)$/, "").split(/\r\n?|\n/);
}

function moveNote(note: DraftNote, from: string[], to: string[]): DraftNote {
  const [first, last] = note.span ?? [note.line, note.end_line];
  const passage = from.slice(first - 1, last);
  const starts = [...to.keys()].filter((start) => passage.every((line, index) => to[start + index] === line));
  const [nearest] = starts.sort((a, b) => Math.abs(a + 1 - first) - Math.abs(b + 1 - first));
  // With its lines gone, the note is on the text as a whole. Its quote still says what was meant.
  if (nearest === undefined || passage.length === 0)
    return { ...note, file: undefined, side: undefined, span: undefined, line: 1, end_line: to.length };
  const span: [number, number] = [nearest + 1, nearest + passage.length];
  return note.side ? { ...note, span } : { ...note, span: undefined, line: span[0], end_line: span[1] };
}

/** A draft's notes, following their passages into the text that replaces theirs. */
export function moveNotes(value: unknown, from: string, to: string): unknown {
  const { notes } = reviewDraftOf(value);
  if (!Array.isArray(notes) || from === to) return value;
  const [before, after] = [linesOf(from), linesOf(to)];
  return { notes: notes.map((note) => moveNote(note, before, after)) };
}
