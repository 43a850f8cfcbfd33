import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Annotation } from "../../../server/protocol/result-fields.ts";
import { useLiveCard } from "../hooks.ts";
import { Notes, NotesContext } from "./notes.ts";

/** What is inside shows the draft's notes, and takes new ones. */
export function DraftNotes({ children }: { children: ComponentChildren }) {
  const liveCard = useLiveCard();
  const notes = useMemo(() => new Notes(liveCard), [liveCard]);
  return <NotesContext.Provider value={notes}>{children}</NotesContext.Provider>;
}

/** What is inside shows notes that were sent. */
export function SentNotes({ sent, children }: { sent?: Annotation[]; children: ComponentChildren }) {
  const notes = useMemo(() => new Notes(undefined, sent), [sent?.length]);
  return <NotesContext.Provider value={notes}>{children}</NotesContext.Provider>;
}
