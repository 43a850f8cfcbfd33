export interface DiffLine {
  /** `verbatim` is a line that is no part of any diff format. */
  type: "context" | "added" | "removed" | "hunk" | "verbatim";
  /** Without the sign and the line end. */
  text: string;
  /** One column, or in a merge one for each parent. */
  sign: string;
  /** Where it is in the diff's own text, from 1. */
  at: number;
  /** Its number in the old and the new file, where the diff gives one. */
  old?: number;
  new?: number;
  /** `none` is the last line of a file that has no final newline. Absent, the line ends in LF. */
  ending?: "crlf" | "none";
}

export type FileState = "modified" | "added" | "deleted" | "renamed" | "copied" | "unmerged";

/** One file's changes, or, with no `state`, text between the files. */
export interface DiffSection {
  state?: FileState;
  /** Absent when the diff names no file. */
  path?: string;
  /** Set when it differs from `path`. */
  oldPath?: string;
  oldMode?: string;
  newMode?: string;
  binary?: boolean;
  /** Why popask, which read the diff, has left out this file's lines. */
  leftOut?: string;
  /** Where it starts in the diff's own text, if it has a header. */
  at?: number;
  /** The lines that the fields above were read from. */
  header: string[];
  lines: DiffLine[];
  added: number;
  removed: number;
}

export function isContent({ type }: DiffLine): boolean {
  return type !== "hunk" && type !== "verbatim";
}

/** Git writes a file that became a link as two sections, and a log can name a file many times. Each counts once. */
export function totalsOf(sections: DiffSection[]) {
  return {
    files: new Set(sections.flatMap(({ path }) => path ?? [])).size,
    added: sections.reduce((sum, { added }) => sum + added, 0),
    removed: sections.reduce((sum, { removed }) => sum + removed, 0),
  };
}
