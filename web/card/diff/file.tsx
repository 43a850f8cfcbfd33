import { useComputed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Revealed } from "../approval/hidden.tsx";
import { LinkButton } from "../buttons.tsx";
import { plural } from "../format.ts";
import { useInSteps } from "../gradually.ts";
import { NoteList } from "../review/note-card.tsx";
import { Chunk, type FileContext } from "./chunk.tsx";
import { factsOf, isAllCrlf } from "./facts.ts";
import type { DiffSection } from "./parser/model.ts";
import { placeOf } from "./places.ts";
import { counterparts, type Row, splitRows } from "./rows.ts";
import type { DiffState } from "./state.ts";

const ROWS_IN_CHUNK = 40;
const CHUNKS_AT_A_TIME = 60;

interface Props {
  state: DiffState;
  section: DiffSection;
}

export function Counts({ section: { added, removed } }: { section: DiffSection }) {
  return (
    <span class="diff-counts">
      {added > 0 && <span class="plus">+{added}</span>} {removed > 0 && <span class="minus">−{removed}</span>}
    </span>
  );
}

function Head({ state, section, isFolded }: Props & { isFolded: boolean }) {
  const path = section.path ?? "";
  const facts = useMemo(() => factsOf(section), [section]);
  const notes = state.noteCount(section);
  const fold = (folds: boolean) => {
    state.fold(section, folds);
    // The heading may be stuck to the top of a file that is scrolled far down.
    if (folds) requestAnimationFrame(() => state.elements.get(section)?.scrollIntoView({ block: "nearest" }));
  };
  const onViewed = ({ currentTarget: { checked } }: { currentTarget: HTMLInputElement }) => {
    state.notes.setViewed(path, checked);
    fold(checked);
  };
  return (
    <div class="diff-head row wraps">
      <button type="button" class="diff-fold" aria-expanded={!isFolded} onClick={() => fold(!isFolded)}>
        <Revealed text={path} />
      </button>
      <span class="diff-facts">
        <Revealed text={[...facts, ...(notes > 0 ? [plural(notes, "note")] : [])].join(", ")} />
      </span>
      <Counts section={section} />
      {state.takesFileNotes && (
        <LinkButton
          label="Note on file"
          aria-label={`Note on file ${path}`}
          onClick={({ currentTarget }) => state.noteFile(section, currentTarget)}
        />
      )}
      {state.notes.isEditable && state.subject.is === "sent" && (
        <label class="diff-viewed row">
          <input type="checkbox" aria-label={`Viewed ${path}`} checked={state.isViewed(section)} onChange={onViewed} />
          Viewed
        </label>
      )}
    </div>
  );
}

function FileNotes({ state, section }: Props) {
  return <NoteList notes={state.notes.places.value.filter((note) => state.sectionOfFileNote(note) === section)} />;
}

function Pictures({ state, section }: Props) {
  const { old: before, new: after } = state.picturesOf(section) ?? {};
  const figure = (caption: string, source?: string) =>
    source && (
      <figure>
        <figcaption class="note">{caption}</figcaption>
        <img src={source} alt={`${section.path}, ${caption.toLowerCase()}`} />
      </figure>
    );
  if (!before && !after) return null;
  return (
    <div class="diff-pictures">
      {figure("Before", before)}
      {figure("After", after)}
    </div>
  );
}

function Lines({ state, section, isSplit }: Props & { isSplit: boolean }) {
  state.widenings.value;
  const chunks = useMemo(() => {
    const { lines, path } = section;
    const sideBySide = splitRows(lines);
    const file: FileContext = {
      state,
      section,
      counterparts: counterparts(sideBySide),
      marksCrlf: path === undefined || !isAllCrlf(section),
      tabStop: lines.find((line) => placeOf(state.subject, section, line)),
    };
    const rows = isSplit ? sideBySide : lines.map((line): Row => [line]);
    return Array.from({ length: Math.ceil(rows.length / ROWS_IN_CHUNK) }, (_chunk, index) => (
      <Chunk
        key={`${isSplit}${index}`}
        file={file}
        rows={rows.slice(index * ROWS_IN_CHUNK, (index + 1) * ROWS_IN_CHUNK)}
      />
    ));
  }, [state, section.lines, isSplit]);
  return <>{useInSteps(chunks, CHUNKS_AT_A_TIME)}</>;
}

/** One file of a diff, or the text between two files. */
export function File({ state, section, isSplit }: Props & { isSplit: boolean }) {
  const isFolded = useComputed(() => state.isFolded(section)).value;
  const digits = useMemo(() => {
    const highest = section.lines.reduce((most, line) => Math.max(most, line.old ?? 0, line.new ?? 0), 99);
    return String(highest).length;
  }, [section, state.widenings.value]);
  const register = (element: HTMLElement | null) => {
    if (element) state.elements.set(section, element);
  };
  // With only added or only removed lines, one half would be empty.
  const hasTwoSides = section.added > 0 && section.removed > 0;
  return (
    <div ref={register} class="diff-file" style={{ "--digits": digits }}>
      {section.path !== undefined && <Head {...{ state, section, isFolded }} />}
      <FileNotes {...{ state, section }} />
      {!isFolded && <Pictures {...{ state, section }} />}
      {!isFolded && <Lines {...{ state, section }} isSplit={isSplit && hasTwoSides} />}
    </div>
  );
}
