import { useComputed, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Annotation } from "../../../server/protocol/result-fields.ts";
import type { SnapshotFile } from "../../../server/protocol/snapshot.ts";
import { Revealed } from "../approval/hidden.tsx";
import { LinkButton } from "../buttons.tsx";
import { useInSteps } from "../gradually.ts";
import { toggle, useHost, useWindowEvents } from "../hooks.ts";
import { EarlierNotes, NoteList } from "../review/note-card.tsx";
import { NO_NOTES, useNotes } from "../review/notes.ts";
import { type SelectedText, SelectionButton } from "../review/selection.tsx";
import { summaryOf } from "./facts.ts";
import { Counts, File } from "./file.tsx";
import { Find } from "./find.tsx";
import { useLineKeys } from "./line-keys.ts";
import type { DiffSection } from "./parser/model.ts";
import { passageOf, type Subject } from "./places.ts";
import { DiffState } from "./state.ts";
import "./file-list.css";
import "./diff.css";
import "./lines.css";

/** How wide the files' column must be, in pixels, for two halves to be read. */
const SPLIT_FROM = 860;
const FILES_AT_A_TIME = 16;
/** A diff shorter than this is taken in at a glance: it needs no search and no wider window. */
const SHORT = 30;

function FileLink({ state, section }: { state: DiffState; section: DiffSection }) {
  const { path = "", state: fileState } = section;
  const isViewed = useComputed(() => state.isViewed(section)).value;
  const hasNotes = useComputed(() => state.noteCount(section) > 0).value;
  const nameStart = path.lastIndexOf("/") + 1;
  const goTo = () => {
    state.fold(section, false);
    const element = state.elements.get(section);
    element?.querySelector("button")?.focus({ preventScroll: true });
    requestAnimationFrame(() => element?.scrollIntoView({ block: "start" }));
  };
  const modeOnly = section.oldMode !== section.newMode && fileState === "modified" && "mode changed";
  return (
    <button
      type="button"
      class={`diff-link item${isViewed ? " viewed" : ""}${hasNotes ? " noted" : ""}`}
      title={path}
      onClick={goTo}
    >
      <span class="diff-name">
        <span class="folder one-line">
          <Revealed text={path.slice(0, nameStart)} />
        </span>
        <span class="base">
          <Revealed text={path.slice(nameStart)} />
        </span>
      </span>{" "}
      <span class={`diff-state ${fileState}`}>
        {modeOnly || fileState}
        {section.binary && " binary"}
        {section.leftOut && ", not shown"}
      </span>{" "}
      <Counts section={section} />
    </button>
  );
}

/** Notes whose lines are not among those on show. */
function OtherNotes({ state }: { state: DiffState }) {
  return (
    <>
      <EarlierNotes notes={state.earlier.elsewhere} />
      <NoteList notes={state.noted.value.elsewhere} />
    </>
  );
}

interface Props {
  sections: DiffSection[];
  /** Without one, the diff takes no notes and has no file list. */
  subject?: Subject;
  earlier?: Annotation[];
  /** The files as the diff leaves them, where popask has read them. */
  files?: SnapshotFile[];
  /** It is one part of a text, which draws the notes that are not on this diff. */
  isPart?: boolean;
}

function Diff({ state, isPart }: { state: DiffState; isPart?: boolean }) {
  const { sections, subject, notes } = state;
  const hasList = subject.is !== "text changes";
  const [root, column] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const isWide = useSignal<boolean | undefined>(undefined);
  const wantsSplit = useSignal(true);
  const shown = useInSteps(sections, FILES_AT_A_TIME);
  const files = shown.filter(({ path }) => path !== undefined);
  const isShort = state.lineCount < SHORT && files.length < 2;
  const canSplit = isWide.value === true && hasList && sections.some(({ added, removed }) => added * removed > 0);
  const host = useHost();
  useLineKeys(root, state);

  // The window is fitted to a new card before the diff's lines are drawn.
  useEffect(() => {
    if (subject.is === "sent" && isWide.value !== undefined) host.layoutChanged?.();
  }, [isWide.value === undefined]);

  function measure(): void {
    // Changing the layout draws the lines anew, which must not happen under a person who is typing.
    if (isWide.peek() === undefined || !document.activeElement?.closest(".note-card"))
      isWide.value = (column.current?.offsetWidth ?? 0) >= SPLIT_FROM;
  }
  useWindowEvents(["resize"], measure);
  useLayoutEffect(() => {
    // Parsing a long diff has held up the page already, so its lines are drawn in a later task.
    if (state.isLong) setTimeout(measure);
    else measure();
  }, []);

  const passageOfSelection = (selected: SelectedText[]) => {
    const [first, last] = [state.lineAt(selected[0]?.node), state.lineAt(selected.at(-1)?.node)];
    return first && first.section === last?.section
      ? passageOf(subject, first.section, [first.line, last.line])
      : undefined;
  };
  const hasTools = canSplit || (hasList && state.lineCount >= SHORT);
  return (
    <div
      ref={root}
      class={`diff${files.length > 1 ? " many" : ""}${hasTools ? " with-tools" : ""}`}
      dir="ltr"
      data-wide={hasList && !isShort ? "" : undefined}
    >
      <div class="diff-layout">
        {hasList && (
          <nav class="diff-list" aria-label="Files">
            <div class="diff-summary">{summaryOf(sections)}</div>
            <div class="diff-links">
              {files.map((section, index) => (
                <FileLink key={index} {...{ state, section }} />
              ))}
            </div>
          </nav>
        )}
        <div ref={column} class="diff-files">
          {hasTools && (
            <div class="diff-tools row">
              {state.lineCount >= SHORT && <Find state={state} />}
              <span class="note one-line">{notes.isEditable && "Press a line’s number to add a note"}</span>
              {canSplit && (
                <LinkButton label={wantsSplit.value ? "Unified view" : "Split view"} onClick={toggle(wantsSplit)} />
              )}
            </div>
          )}
          {isWide.value !== undefined &&
            shown.map((section, index) => (
              <File key={index} {...{ state, section }} isSplit={canSplit && wantsSplit.value} />
            ))}
          {!isPart && <OtherNotes state={state} />}
        </div>
      </div>
      {notes.isEditable && <SelectionButton root={root} passageOf={passageOfSelection} />}
    </div>
  );
}

export function DiffView({ sections, subject, earlier, files, isPart }: Props) {
  const notes = useNotes();
  return useMemo(() => {
    const state = new DiffState(
      sections,
      subject ?? { is: "text changes" },
      subject ? notes : NO_NOTES,
      earlier,
      files,
    );
    // A new key, so that nothing of another diff's state is kept.
    return <Diff key={state} state={state} isPart={isPart} />;
  }, [sections, notes]);
}
