import { computed, signal } from "@preact/signals";
import { isOnWholeFile } from "../../../server/protocol/annotation-text.ts";
import type { Annotation } from "../../../server/protocol/result-fields.ts";
import type { DraftNote } from "../../../server/protocol/review/note-draft.ts";
import type { SnapshotFile } from "../../../server/protocol/snapshot.ts";
import type { Notes } from "../review/notes.ts";
import { isLockFile } from "./facts.ts";
import { WholeFile } from "./more-lines.ts";
import type { DiffLine, DiffSection } from "./parser/model.ts";
import { isNoteOn, linesOfNote, passageOf, type Subject } from "./places.ts";

/** A diff with more lines than this draws only those near the screen in full. */
const DRAWN_AT_ONCE = 600;

export interface LineOf {
  section: DiffSection;
  line: DiffLine;
}

/** Notes by the line that they are drawn under, every line that they are on, and those that are on no line here. */
function arrange<Note>(notes: Note[], linesOf: (note: Note) => DiffLine[]) {
  const arranged = { under: new Map<DiffLine, Note[]>(), lines: new Set<DiffLine>(), elsewhere: [] as Note[] };
  for (const note of notes) {
    const lines = linesOf(note);
    const last = lines.at(-1);
    if (last) arranged.under.set(last, [...(arranged.under.get(last) ?? []), note]);
    else arranged.elsewhere.push(note);
    if (!(note as DraftNote).removed) for (const line of lines) arranged.lines.add(line);
  }
  return arranged;
}

/** What the parts of one diff on show share. */
export class DiffState {
  readonly lineCount: number;
  readonly isLong: boolean;
  readonly sections: DiffSection[];
  /** Counts the times that a section was given more `lines`, for whatever draws them. */
  readonly widenings = signal(0);
  readonly noted = computed(() => {
    this.widenings.value;
    const onLines = this.notes.places.value.filter((note) => !this.sectionOfFileNote(note));
    return arrange(onLines, (note) => linesOfNote(this.subject, this.sections, note));
  });
  readonly earlier;
  /** The line that a search has found. */
  readonly found = signal<DiffLine | undefined>(undefined);
  /** The lines picked with Shift and the arrow keys, before their note is opened. */
  readonly picked = signal<{ from: DiffLine; lines: Set<DiffLine> } | undefined>(undefined);
  /** The element of each section, and the line of each element that draws one. */
  readonly elements = new Map<DiffSection, HTMLElement>();
  readonly drawnLines = new WeakMap<Element, LineOf>();
  private readonly folds = signal(new Map<DiffSection, boolean>());
  private readonly wholeFiles = new Map<DiffSection, WholeFile>();
  private readonly files: Map<string | undefined, SnapshotFile>;
  private lastStart?: LineOf & { id: string };

  constructor(
    sections: DiffSection[],
    readonly subject: Subject,
    readonly notes: Notes,
    earlier: Annotation[] = [],
    files: SnapshotFile[] = [],
  ) {
    this.files = new Map(files.map((file) => [file.path, file]));
    this.sections = sections.map((section) => this.widenable(section));
    this.lineCount = sections.reduce((sum, { lines }) => sum + lines.length, 0);
    this.isLong = this.lineCount > DRAWN_AT_ONCE;
    this.earlier = arrange(earlier, (note) => linesOfNote(subject, this.sections, note, true));
  }

  /** A copy that can take more lines, if the whole file is known. The lines that have notes are shown at once. */
  private widenable(section: DiffSection): DiffSection {
    const text = this.files.get(section.path)?.text;
    if (text === undefined || section.state === "added") return section;
    const whole = new WholeFile(text);
    const copy = { ...section, lines: whole.withEnd(section.lines) };
    for (const note of this.notes.places.peek().filter((note) => note.side === "new" && isNoteOn(section, note))) {
      const hiding = () => whole.headerHiding(copy.lines, note.line) ?? whole.headerHiding(copy.lines, note.end_line);
      for (let header = hiding(); header; header = hiding()) copy.lines = whole.widened(copy.lines, header);
    }
    this.wholeFiles.set(copy, whole);
    return copy;
  }

  hidesLines({ section, line }: LineOf): boolean {
    return this.wholeFiles.get(section)?.hasGap(section.lines, section.lines.indexOf(line)) ?? false;
  }

  showMore({ section, line }: LineOf): void {
    section.lines = this.wholeFiles.get(section)?.widened(section.lines, line) ?? section.lines;
    this.widenings.value++;
  }

  /** A file's pictures show the whole change, so the changes since the last round have none. */
  picturesOf({ path }: DiffSection): SnapshotFile["pictures"] {
    return this.subject.is === "sent" ? this.files.get(path)?.pictures : undefined;
  }

  sectionOfFileNote(note: Annotation): DiffSection | undefined {
    return isOnWholeFile(note) ? this.sections.find((section) => isNoteOn(section, note)) : undefined;
  }

  /** A diff inside a Markdown text takes notes on its lines only. */
  get takesFileNotes(): boolean {
    return this.notes.isEditable && (this.subject.is !== "sent" || this.subject.linesBefore === 0);
  }

  noteFile(section: DiffSection, origin: HTMLElement): void {
    const line = (this.subject.is === "sent" && section.at) || 1;
    this.notes.start({ file: section.path, quote: "", line, end_line: line }, origin);
  }

  isViewed({ path }: DiffSection): boolean {
    return this.subject.is === "sent" && path !== undefined && this.notes.viewed.value.includes(path);
  }

  noteCount(section: DiffSection): number {
    return this.notes.places.value.filter((note) => note.file && isNoteOn(section, note) && !note.removed).length;
  }

  isFolded(section: DiffSection): boolean {
    const startsFolded = this.isViewed(section) || (isLockFile(section) && this.noteCount(section) === 0);
    return this.folds.value.get(section) ?? startsFolded;
  }

  fold(section: DiffSection, isFolded: boolean): void {
    this.folds.value = new Map(this.folds.peek()).set(section, isFolded);
  }

  lineAt(node: Node | null | undefined): LineOf | undefined {
    const element = (node instanceof Element ? node : node?.parentElement)?.closest(".diff-line");
    return element ? this.drawnLines.get(element) : undefined;
  }

  /** Picks the lines from where the picking began, which the first time is `from`. */
  pick(from: LineOf, to: LineOf): void {
    const start = this.picked.peek()?.from ?? from.line;
    const ends = [start, to.line].map((line) => to.section.lines.indexOf(line));
    const lines = new Set(to.section.lines.slice(Math.min(...ends), Math.max(...ends) + 1));
    this.picked.value = ends.includes(-1) ? undefined : { from: start, lines };
  }

  /** Opens a note on a line. If `extend` is set and one is open in the same file, it grows to that line instead. */
  note({ section, line }: LineOf, origin: HTMLElement, extend: boolean): void {
    const { notes, lastStart } = this;
    const open = extend && lastStart?.section === section && lastStart.id === notes.open?.id ? lastStart : undefined;
    const picked = this.picked.peek();
    const from = open?.line ?? (picked?.lines.has(line) ? picked.from : line);
    const passage = passageOf(this.subject, section, [from, line]);
    this.picked.value = undefined;
    if (passage && open) notes.move(open.id, passage);
    else if (passage) this.lastStart = { section, line: from, id: notes.start(passage, origin) };
  }
}
