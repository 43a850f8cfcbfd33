import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { DiffView } from "../diff/diff-view.tsx";
import type { DiffSection } from "../diff/parser/model.ts";
import { useLiveCard, useReadOnly } from "../hooks.ts";
import { textChanges } from "../review/changes-since.ts";
import { NoteList } from "../review/note-card.tsx";
import { changeReview } from "../review/notes.ts";
import { TextBox } from "../text.tsx";
import { countHidden } from "./hidden.tsx";
import { TitledBox } from "./last-round.tsx";
import { Exact, HiddenWarning } from "./preview.tsx";

/** A longer text is compared only when the typing pauses, and its box is not measured at each key. */
const LONG_TEXT = 20_000;
const PAUSE = 400;

export function Changes({ sections }: { sections?: DiffSection[] }) {
  return (
    <TitledBox title="Your changes">
      {sections ? <DiffView sections={sections} /> : <p class="formatted">Most of the text was rewritten.</p>}
    </TitledBox>
  );
}

function useWhenPaused(text: string): string {
  const paused = useSignal(text);
  useEffect(() => {
    const timer = setTimeout(() => {
      paused.value = text;
    }, PAUSE);
    return () => clearTimeout(timer);
  }, [text]);
  return text.length > LONG_TEXT ? paused.value : text;
}

export function Editor({ original, body, isDiff }: { original: string; body: string; isDiff: boolean }) {
  const liveCard = useLiveCard();
  const compared = useWhenPaused(body);
  const findings = useMemo(
    () => (
      <>
        <HiddenWarning text={compared} />
        {countHidden(compared) > 0 && <Exact text={compared} />}
        {compared !== original && <Changes sections={textChanges(original, compared)} />}
      </>
    ),
    [compared],
  );
  return (
    <div class={isDiff ? "editor stack of-diff" : "editor stack"}>
      <TextBox
        class={body.length > LONG_TEXT ? "long" : undefined}
        aria-label="Preview"
        data-box="editor"
        data-start
        spellcheck={false}
        dir="ltr"
        value={body}
        readOnly={useReadOnly()}
        onText={(edited) => changeReview(liveCard, { edited })}
      />
      {findings}
      <NoteList />
    </div>
  );
}
