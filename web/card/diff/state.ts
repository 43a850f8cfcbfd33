import { computed, signal } from "@preact/signals";
import type { DraftNote } from "../../../server/protocol/checks/note-draft.ts";
import type { Annotation } from "../../../server/protocol/result-fields.ts";
import type { Notes } from "../review/notes.ts";
import { isLockFile } from "./facts.ts";
import type { DiffLine, DiffSection } from "./parser/model.ts";
import { linesOfNote, passageOf, type Subject } from "./places.ts";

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
  readonly noted = computed(() =>
    arrange(this.notes.places.value, (note) => linesOfNote(this.subject, this.sections, note)),
  );
  readonly earlier;
  /** The line that a search has found. */
  readonly found = signal<DiffLine | undefined>(undefined);
  /** The lines picked with Shift and the arrow keys, before their note is opened. */
  readonly picked = signal<{ from: DiffLine; lines: Set<DiffLine> } | undefined>(undefined);
  /** The element of each section, and the line of each element that draws one. */
  readonly elements = new Map<DiffSection, HTMLElement>();
  readonly drawnLines = new WeakMap<Element, LineOf>();
  private readonly folds = signal(new Map<DiffSection, boolean>());
  private lastStart?: LineOf & { id: string };

  constructor(
    readonly sections: DiffSection[],
    readonly subject: Subject,
    readonly notes: Notes,
    earlier: Annotation[] = [],
  ) {
    this.lineCount = sections.reduce((sum, { lines }) => sum + lines.length, 0);
    this.isLong = this.lineCount > DRAWN_AT_ONCE;
    this.earlier = arrange(earlier, (note) => linesOfNote(subject, sections, note, true));
  }

  isViewed({ path }: DiffSection): boolean {
    return this.subject.is === "sent" && path !== undefined && this.notes.viewed.value.includes(path);
  }

  noteCount({ path }: DiffSection): number {
    return this.notes.places.value.filter((note) => note.side && note.file === path && !note.removed).length;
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
    if (ends.includes(-1)) this.picked.value = undefined;
    else
      this.picked.value = {
        from: start,
        lines: new Set(to.section.lines.slice(Math.min(...ends), Math.max(...ends) + 1)),
      };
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
