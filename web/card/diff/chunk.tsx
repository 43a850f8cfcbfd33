import { signal, untracked, useComputed } from "@preact/signals";
import { Fragment } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Button } from "../buttons.tsx";
import { useIsNear } from "../gradually.ts";
import { useHost } from "../hooks.ts";
import { EarlierNotes, NoteCard } from "../review/note-card.tsx";
import { Code } from "./code.tsx";
import type { DiffLine, DiffSection } from "./parser/model.ts";
import { labelOf, placeOf } from "./places.ts";
import { linesIn, type Row } from "./rows.ts";
import type { DiffState } from "./state.ts";
import type { Token } from "./syntax.ts";

const LINE_HEIGHT_REM = 1.25;

const syntax = signal<typeof import("./syntax.ts") | undefined>(undefined);

async function loadSyntax(): Promise<void> {
  syntax.value ??= await import("./syntax.ts");
}

/** What is the same for every line of a file. */
export interface FileContext {
  state: DiffState;
  section: DiffSection;
  counterparts: Map<DiffLine, DiffLine>;
  marksCrlf: boolean;
  /** The line that Tab stops at. The arrow keys reach the others. */
  tabStop?: DiffLine;
}

interface LineProps {
  file: FileContext;
  line: DiffLine;
  /** In the split view, the half that it is drawn in. */
  side?: "old" | "new";
  tokens?: Token[];
}

function Gutter({ file: { state, section, tabStop }, line, side }: LineProps) {
  const isEcho = side === "old" && line.type === "context";
  const place = state.notes.isEditable && !isEcho ? placeOf(state.subject, section, line) : undefined;
  const numbers = (side ? [side] : (["old", "new"] as const)).map((each) => <span key={each}>{line[each]}</span>);
  if (!place) return <span class="gutter">{numbers}</span>;
  const onClick = (event: MouseEvent) => {
    // A finger has no Shift key, so a second tap before anything is typed makes a range.
    const isSecondTap = (event as PointerEvent).pointerType === "touch" && state.notes.open?.comment === "";
    state.note({ section, line }, event.currentTarget as HTMLElement, event.shiftKey || isSecondTap);
  };
  const tabIndex = line === tabStop ? 0 : -1;
  return (
    <button type="button" class="gutter" aria-label={labelOf(place)} tabIndex={tabIndex} onClick={onClick}>
      {numbers}
    </button>
  );
}

function marksOf({ noted, picked, found }: DiffState, line: DiffLine): string {
  const isNoted = noted.value.lines.has(line) || picked.value?.lines.has(line);
  return `${isNoted ? " noted" : ""}${found.value === line ? " found" : ""}`;
}

function ShowMore({ file: { state, section }, line }: LineProps) {
  const onClick = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    // The button is about to move or go, and the focus must not fall to the page.
    currentTarget.closest(".diff-file")?.querySelector<HTMLElement>(".diff-fold")?.focus({ preventScroll: true });
    state.showMore({ section, line });
    requestAnimationFrame(() => {
      const buttons = state.elements.get(section)?.querySelectorAll<HTMLElement>(`[data-at="${line.at}"] button`) ?? [];
      ([...buttons].find((button) => button.matches(".link")) ?? buttons[0])?.focus({ preventScroll: true });
    });
  };
  return <Button label="Show more lines" class="link diff-more" onClick={onClick} />;
}

function Line({ marks, ...props }: LineProps & { marks: string }) {
  const { file, line, tokens } = props;
  const register = (element: HTMLElement | null) => {
    if (element) file.state.drawnLines.set(element, { section: file.section, line });
  };
  return (
    <div ref={register} class={`diff-line ${line.type}${marks}`} data-at={line.at}>
      <Gutter {...props} />
      {line.type === "hunk" && file.state.hidesLines({ section: file.section, line }) && <ShowMore {...props} />}
      <span class="line-text">
        {line.type !== "hunk" && line.type !== "verbatim" && <span class="sign">{line.sign || " "}</span>}
        <Code line={line} counterpart={file.counterparts.get(line)} tokens={tokens} />
        {line.ending === "crlf" && file.marksCrlf && <span class="ending warning">CRLF</span>}
        {line.ending === "none" && <span class="ending warning">No newline at end of file</span>}
      </span>
    </div>
  );
}

function Rows({ file, rows, isNear }: { file: FileContext; rows: Row[]; isNear: boolean }) {
  const { state, section } = file;
  const { colour } = (isNear && syntax.value) || {};
  const tokens = useMemo(() => colour?.(linesIn(rows), section.path ?? ""), [colour, rows]);
  // Only a change to these rows' own marks and notes redraws them.
  useComputed(() =>
    linesIn(rows)
      .map((line) => [marksOf(state, line), state.noted.value.under.get(line)?.map(({ id }) => id)])
      .join(),
  ).value;

  const draw = (line: DiffLine | undefined, side?: LineProps["side"]) =>
    line ? (
      <Line {...{ file, line, side }} tokens={tokens?.get(line)} marks={untracked(() => marksOf(state, line))} />
    ) : (
      <div class="diff-gap" />
    );
  const { under } = state.noted.peek();
  const notesUnder = (line: DiffLine) => [
    state.earlier.under.has(line) && (
      <EarlierNotes key="earlier" notes={state.earlier.under.get(line)} quotes={false} />
    ),
    under.get(line)?.map(({ id }) => <NoteCard key={id} id={id} />),
  ];
  return rows.map((row, index) => (
    <Fragment key={index}>
      {row.length === 1 ? (
        draw(row[0])
      ) : (
        <div class="diff-pair">
          {draw(row[0], "old")}
          {draw(row[1], "new")}
        </div>
      )}
      {linesIn([row]).map(notesUnder)}
    </Fragment>
  ));
}

/** Some rows of a file. Far from the screen, those of a long diff are one plain text, which the browser can search. */
export function Chunk({ file, rows }: { file: FileContext; rows: Row[] }) {
  const { state, section } = file;
  const host = useHost();
  const root = useRef<HTMLDivElement>(null);
  const isNear = useIsNear(root, "75%");
  const lines = useMemo(() => linesIn(rows), [rows]);
  const isDrawn = useComputed(() => {
    if (!state.isLong || isNear.value) return true;
    const [{ under }, found] = [state.noted.value, state.found.value];
    return lines.some((line) => line === found || under.has(line) || state.earlier.under.has(line));
  });

  useEffect(() => {
    if (isNear.value && section.path !== undefined) loadSyntax().catch(host.reportFault);
  }, [isNear.value]);

  const height = `${rows.length * LINE_HEIGHT_REM}rem`;
  return (
    <div ref={root} class="diff-chunk" style={{ containIntrinsicBlockSize: `auto ${height}` }}>
      {isDrawn.value ? (
        <Rows {...{ file, rows }} isNear={isNear.value} />
      ) : (
        <div class="diff-plain" style={{ height }}>
          {lines.map(({ sign, text }) => sign + text).join("\n")}
        </div>
      )}
    </div>
  );
}
