import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { isOnWholeFile, placeText } from "../../../server/protocol/annotation-text.ts";
import type { Annotation } from "../../../server/protocol/result-fields.ts";
import { type DraftNote, type ReviewDraft, reviewDraftOf } from "../../../server/protocol/review/note-draft.ts";
import type { TypedText } from "../drafts.ts";
import type { LiveCard } from "../live-card.ts";
import { newId } from "../new-id.ts";

export const LONGEST_QUOTE = 2000;

/** What a note is on. */
export interface Passage extends Omit<DraftNote, "id" | "comment"> {
  /** How often the quote is drawn on its lines before the one that is meant. */
  repeats?: number;
}

const isWritten = (note: DraftNote) => note.comment.trim() !== "";

function shortened(quote: string): string {
  return quote.length > LONGEST_QUOTE ? `${quote.slice(0, LONGEST_QUOTE).replace(/[\ud800-\udbff]$/, "")}…` : quote;
}

export function changeReview(liveCard: LiveCard, change: ReviewDraft): void {
  const parts = Object.entries({ ...reviewDraftOf(liveCard.draft.value), ...change });
  const kept = parts.filter(([, part]) => (Array.isArray(part) ? part.length > 0 : part !== undefined));
  liveCard.change({ value: kept.length > 0 ? Object.fromEntries(kept) : undefined });
}

/** The notes that an answer carries, in reading order. One that is still being typed counts too. */
export function annotationsOf(value: unknown): Annotation[] | undefined {
  const placeOf = (note: DraftNote) => note.span?.[0] ?? note.line;
  const annotations = (reviewDraftOf(value).notes ?? [])
    .filter((note) => isWritten(note) && !note.removed)
    .sort((a, b) => placeOf(a) - placeOf(b) || a.line - b.line)
    .map(({ comment, quote, line, end_line, file, side }) =>
      isOnWholeFile({ file, side }) ? { comment, quote, file } : { comment, quote, line, end_line, file, side },
    );
  return annotations.length > 0 ? annotations : undefined;
}

export function unsentNotes(value: unknown, answer?: { annotations?: Annotation[] }): TypedText[] {
  const isSent = (note: DraftNote) =>
    answer?.annotations?.some(({ comment, line = note.line }) => comment === note.comment && line === note.line);
  return (reviewDraftOf(value).notes ?? [])
    .filter((note) => isWritten(note) && !isSent(note))
    .map((note) => ({ name: `your ${note.removed ? "removed " : ""}note on ${placeText(note)}`, text: note.comment }));
}

/** The same list for as long as `signature` is the same, so that what reads it is not redrawn. */
function steady<T>(list: () => T[], signature: (item: T) => unknown): ReadonlySignal<T[]> {
  let last: { key: string; items: T[] } | undefined;
  return computed(() => {
    const items = list();
    const key = JSON.stringify(items.map(signature));
    if (key !== last?.key) last = { key, items };
    return last.items;
  });
}

/** A card's notes: those of its draft, or those that were sent, which cannot be changed. */
export class Notes {
  readonly all: ReadonlySignal<DraftNote[]>;
  /** For finding where each note goes. Typing does not change it, so a long text is not redrawn at each key. */
  readonly places: ReadonlySignal<DraftNote[]>;
  readonly viewed: ReadonlySignal<string[]>;
  /** The note that should take the focus when it is next drawn. */
  readonly wantsFocus = signal<string | undefined>(undefined);
  /** The control that the open note was started from. */
  private origin?: HTMLElement;

  constructor(
    private readonly liveCard: LiveCard | undefined,
    sent: Annotation[] = [],
  ) {
    const fixed = sent.map((note, index) => ({ line: 0, end_line: 0, ...note, id: `sent-${index}` }));
    const draft = () => reviewDraftOf(liveCard?.draft.value);
    this.all = computed(() => (liveCard ? (draft().notes ?? []) : fixed));
    this.places = steady(
      () => this.all.value,
      ({ id, line, end_line, side, removed }) => [id, line, end_line, side, removed],
    );
    this.viewed = steady(() => draft().viewed ?? [], String);
  }

  get isEditable(): boolean {
    return this.liveCard !== undefined;
  }

  get open(): DraftNote | undefined {
    return this.all.peek().find((note) => note.open);
  }

  /** Opens a new note, and returns its id. */
  start(passage: Passage, origin?: HTMLElement): string {
    const note = { ...passage, quote: shortened(passage.quote), id: newId(), comment: "", open: true };
    this.origin = origin;
    this.save([...this.closed(), note], note.id);
    return note.id;
  }

  move(id: string, passage: Passage): void {
    this.save(this.changed(id, { file: undefined, side: undefined, ...passage, quote: shortened(passage.quote) }), id);
  }

  write(id: string, comment: string): void {
    this.save(this.changed(id, { comment }));
  }

  reopen(id: string): void {
    this.origin = undefined;
    this.save(this.changed(id, { open: true }, this.closed()), id);
  }

  close(): void {
    const { origin, open } = this;
    const stays = open && isWritten(open);
    // The box is about to go, and the focus must not fall to the page.
    if (origin?.isConnected) origin.focus({ preventScroll: true });
    else if (!stays) document.activeElement?.closest<HTMLElement>(".scroll")?.focus({ preventScroll: true });
    this.save(this.closed(), stays && !origin?.isConnected ? open.id : undefined);
  }

  setRemoved(id: string, removed: boolean): void {
    this.save(this.changed(id, { removed: removed || undefined, open: undefined }), id);
  }

  setViewed(path: string, isViewed: boolean): void {
    const others = this.viewed.peek().filter((each) => each !== path);
    if (this.liveCard) changeReview(this.liveCard, { viewed: isViewed ? [...others, path] : others });
  }

  private closed(): DraftNote[] {
    return this.all.peek().flatMap(({ open: _open, ...note }) => (isWritten(note) ? [note] : []));
  }

  private changed(id: string, change: Partial<DraftNote>, notes = this.all.peek()): DraftNote[] {
    return notes.map((note) => (note.id === id ? { ...note, ...change } : note));
  }

  private save(notes: DraftNote[], focus?: string): void {
    const { liveCard } = this;
    if (!liveCard || (liveCard.locked.peek() && !liveCard.interrupted.peek())) return;
    batch(() => {
      changeReview(liveCard, { notes });
      this.wantsFocus.value = focus;
    });
  }
}

export const NO_NOTES = new Notes(undefined);

export const NotesContext = createContext(NO_NOTES);

export function useNotes(): Notes {
  return useContext(NotesContext);
}
