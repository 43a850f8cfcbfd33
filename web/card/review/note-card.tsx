import { useLayoutEffect, useRef } from "preact/hooks";
import { placeText } from "../../../server/protocol/annotation-text.ts";
import type { Annotation } from "../../../server/protocol/result-fields.ts";
import type { DraftNote } from "../../../server/protocol/review/note-draft.ts";
import { savedCaret } from "../focus.ts";
import { MODIFIER } from "../format.ts";
import { useLiveCard, useReadOnly } from "../hooks.ts";
import { SEND_CHORD, useKeyScope } from "../keyboard.ts";
import { TextBox } from "../text.tsx";
import { useNotes } from "./notes.ts";
import "./review.css";

function Head({ note, label, quotes }: { note: Annotation; label: string; quotes: boolean }) {
  return (
    <div class="note-head">
      <b>{label}</b> on {placeText(quotes ? note : { ...note, file: undefined })}
      {quotes && note.quote !== "" && <q dir="auto">{note.quote}</q>}
    </div>
  );
}

function Writing({ note }: { note: DraftNote }) {
  const notes = useNotes();
  const root = useRef<HTMLDivElement>(null);
  const close = () => notes.close();
  const box = `note-${note.id}`;
  const request = useLiveCard().id;
  // After a reload or on a replacing card, notes are drawn too late for the card to put the caret back.
  useLayoutEffect(() => {
    const [caret, field] = [savedCaret(request), root.current?.querySelector("textarea")];
    if (caret?.box !== box) return;
    field?.focus();
    field?.setSelectionRange(caret.start, caret.end);
  }, []);
  useKeyScope({
    bindings: (focused) =>
      root.current?.contains(focused)
        ? [{ keys: [SEND_CHORD, "Escape"], hint: [`${MODIFIER} Enter`, "save note"], run: close }]
        : [],
  });
  return (
    <div ref={root} class="note-writing">
      <TextBox
        aria-label="Note"
        data-box={box}
        placeholder="What should change here?"
        value={note.comment}
        readOnly={useReadOnly()}
        onText={(comment) => notes.write(note.id, comment)}
      />
      <button type="button" class="button" onClick={close}>
        Save note
      </button>
    </div>
  );
}

function Controls({ note: { id, removed } }: { note: DraftNote }) {
  const notes = useNotes();
  const control = (label: string, text: string, onClick: () => void) => (
    <button type="button" class="link" aria-label={label} onClick={onClick}>
      {text}
    </button>
  );
  return (
    <div class="note-controls">
      {removed && control("Restore note", "Restore", () => notes.setRemoved(id, false))}
      {!removed && control("Edit note", "Edit", () => notes.reopen(id))}
      {!removed && control("Remove note", "Remove", () => notes.setRemoved(id, true))}
    </div>
  );
}

/** One of the card's notes. Where it is not right under its lines, `quotes` says what it is on. */
export function NoteCard({ id, quotes = false }: { id: string; quotes?: boolean }) {
  const notes = useNotes();
  const root = useRef<HTMLDivElement>(null);
  const note = notes.all.value.find((each) => each.id === id);
  const wantsFocus = notes.wantsFocus.value === id;
  useLayoutEffect(() => {
    if (!wantsFocus) return;
    root.current?.querySelector<HTMLElement>("textarea, button")?.focus({ preventScroll: true });
    root.current?.scrollIntoView({ block: "nearest" });
    notes.wantsFocus.value = undefined;
  });
  if (!note) return null;
  return (
    <div ref={root} class={note.removed ? "note-card removed" : "note-card"} dir="ltr">
      <Head note={note} label={note.removed ? "Removed note" : "Your note"} quotes={quotes && !note.removed} />
      {notes.isEditable && !note.open && <Controls note={note} />}
      {note.open && <Writing note={note} />}
      {!note.open && !note.removed && <Comment note={note} />}
    </div>
  );
}

function Comment({ note }: { note: Annotation }) {
  return (
    <div class="note-text" dir="auto">
      {note.comment}
    </div>
  );
}

/** A note that was sent on the version before this one. */
export function EarlierNote({ note, quotes = false }: { note: Annotation; quotes?: boolean }) {
  return (
    <div class="note-card past" dir="ltr">
      <Head note={note} label="Your earlier note" quotes={quotes} />
      <Comment note={note} />
    </div>
  );
}

/** All of the card's notes, for when the text that they are on is not shown. */
export function NoteList() {
  return (
    <>
      {useNotes().places.value.map(({ id }) => (
        <NoteCard key={id} id={id} quotes />
      ))}
    </>
  );
}
