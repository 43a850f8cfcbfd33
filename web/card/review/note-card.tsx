import { useLayoutEffect, useRef } from "preact/hooks";
import { placeText } from "../../../server/protocol/annotation-text.ts";
import type { Annotation } from "../../../server/protocol/result-fields.ts";
import type { DraftNote } from "../../../server/protocol/review/note-draft.ts";
import { Button, LinkButton } from "../buttons.tsx";
import { savedCaret } from "../focus.ts";
import { MODIFIER } from "../format.ts";
import { useLiveCard, useReadOnly } from "../hooks.ts";
import { SEND_CHORD, useKeyScope } from "../keyboard.ts";
import { TextBox } from "../text.tsx";
import { Words } from "../words.tsx";
import { useNotes } from "./notes.ts";
import "./review.css";

function Head({ note, label, quotes }: { note: Annotation; label: string; quotes: boolean }) {
  return (
    <div class="note-head note one-line">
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
      root.current?.contains(focused) && [
        { keys: [SEND_CHORD, "Escape"], hint: [`${MODIFIER} Enter`, "save note"], run: close },
      ],
  });
  return (
    <div ref={root} class="note-writing row wraps">
      <TextBox
        aria-label="Note"
        data-box={box}
        placeholder="What should change here?"
        value={note.comment}
        readOnly={useReadOnly()}
        onText={(comment) => notes.write(note.id, comment)}
      />
      <Button label="Save note" onClick={close} />
    </div>
  );
}

function Controls({ note: { id, removed } }: { note: DraftNote }) {
  const notes = useNotes();
  const control = (label: string, onClick: () => void) => (
    <LinkButton label={label} aria-label={`${label} note`} onClick={onClick} />
  );
  return (
    <div class="note-controls row">
      {removed && control("Restore", () => notes.setRemoved(id, false))}
      {!removed && control("Edit", () => notes.reopen(id))}
      {!removed && control("Remove", () => notes.setRemoved(id, true))}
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
      {!note.open && !note.removed && <Words text={note.comment} />}
    </div>
  );
}

/** Notes that were sent on the version before this one. */
export function EarlierNotes({ notes = [], quotes = true }: { notes?: Annotation[]; quotes?: boolean }) {
  return notes.map((note, index) => (
    <div key={index} class="note-card past" dir="ltr">
      <Head note={note} label="Your earlier note" quotes={quotes} />
      <Words text={note.comment} />
    </div>
  ));
}

/** Notes that are not right under their lines. By default these are all of the card's. */
export function NoteList({ notes }: { notes?: DraftNote[] }) {
  const { places } = useNotes();
  return (notes ?? places.value).map(({ id }) => <NoteCard key={id} id={id} quotes />);
}
