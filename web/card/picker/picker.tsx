import { useSignal } from "@preact/signals";
import { useEffect, useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { OTHER, type PickDraft } from "../../../server/protocol/checks/pick-draft.ts";
import type { Picker as PickerSpec } from "../../../server/protocol/checks/picks.ts";
import { directionOf } from "../../../server/protocol/direction.ts";
import type { Explanation } from "../../../server/protocol/records.ts";
import { listed, quoted } from "../format.ts";
import { useSession, useStable } from "../hooks.ts";
import { Icon } from "../icon.tsx";
import { type TextField, useKeyScope } from "../keyboard.ts";
import { matching } from "./filter.ts";
import { listBindings } from "./keys.ts";
import { inputId, OptionRow, type RowActions, type RowPreview } from "./option-row.tsx";
import { PreviewPane } from "./preview.tsx";
import { useOpenRows, usePreviewLayout, useRestingRow } from "./preview-layout.ts";
import { RowBlocks } from "./row-blocks.tsx";
import { type Row, rowsOf, withPick } from "./rows.ts";

const FILTER_ABOVE = 8;
const FIRST_DRAWN = 30;
const DRAWN_WHEN_FOLDED = 4;
const COMPARED_AT_ONCE = 12;

interface PickerProps {
  /** Must not change from one drawing to the next. */
  picker: PickerSpec;
  value: PickDraft;
  label: string;
  describedBy?: string;
  /** Its id in a form. */
  question?: string;
  explainable: boolean;
  /** It is the card's only list, so it takes keys from anywhere in the card. */
  alone?: boolean;
  /** A long list draws only its first rows and its picks, until the person asks for the rest. */
  startsFolded?: boolean;
  takesFocus: boolean;
  onChange(value: PickDraft): void;
  /** Moves to the next question of a form. Without it, Enter on a picked row sends. */
  onNext?(): void;
}

function threadsOf(thread: Explanation[], question?: string): Map<number, Explanation[]> {
  const threads = new Map<number, Explanation[]>();
  for (const explanation of thread) {
    const { about } = explanation;
    if (about && about.question === question)
      threads.set(about.index, [...(threads.get(about.index) ?? []), explanation]);
  }
  return threads;
}

/** A list to choose from, for a choice and for each choice question of a form. */
export function Picker({ picker, value, question, explainable, onChange, ...props }: PickerProps) {
  const session = useSession();
  const group = useId();
  const root = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => rowsOf(picker), [picker]);
  const filter = useSignal("");
  const drawn = useSignal(Infinity);
  const folded = useSignal(props.startsFolded);
  const cursor = useSignal(value.picked[0]);
  const layout = usePreviewLayout(root, rows);
  const resting = useRestingRow();
  const openRows = useOpenRows(value.picked.slice(0, 1));
  const { mode } = layout;
  const hasPane = mode === "beside" || mode === "below";

  const { multiple } = picker;
  const optionCount = picker.options.length - (picker.hidden?.length ?? 0);
  const hasFilter = optionCount > FILTER_ABOVE;
  const { shown, promoted } = matching(rows, filter.value);
  const places = new Map(shown.map(({ index }, place) => [index, place]));
  const active = places.has(cursor.value ?? Number.NaN) ? (cursor.value as number) : (shown[0]?.index ?? 0);
  const previewed = shown.find(({ index }) => index === resting.index) ?? shown.find(({ index }) => index === active);
  const recommended = rows.filter((row) => row.recommended);
  const threads = threadsOf(session.card.value.thread, question);
  const hiddenPicks = rows.filter(({ index }) => !places.has(index) && value.picked.includes(index));
  const drawnWhenFolded = filter.value ? FIRST_DRAWN : DRAWN_WHEN_FOLDED;
  const isFoldedAway = (index: number) =>
    folded.value &&
    hasFilter &&
    (places.get(index) ?? Infinity) >= drawnWhenFolded &&
    ![OTHER, active, ...value.picked].includes(index);
  const drawnRows = folded.value ? rows.filter(({ index }) => !isFoldedAway(index)) : rows;
  const canExplain = explainable && session.summary.value.canExplain;

  const box = (id: string) => document.getElementById(id) as TextField | null;
  const otherBox = () => box(`${inputId(group, OTHER)}-text`);
  const moved = useRef(false);

  function visit(index: number, { byPointer = false } = {}): void {
    cursor.value = index;
    resting.forget();
    if (mode === "in-row") openRows.show(index, byPointer ? box(inputId(group, index)) : undefined);
  }

  function goTo(index: number, pick?: boolean): void {
    if (isFoldedAway(index)) folded.value = false;
    visit(index);
    if (pick !== undefined) onChange(withPick(value, index, pick, multiple));
    box(inputId(group, index))?.focus();
    moved.current = true;
  }

  // The row may have been hidden, or its preview closed, until this drawing.
  useLayoutEffect(() => {
    const row = moved.current ? document.getElementById(inputId(group, active)) : undefined;
    moved.current = false;
    if (row && !row.closest(".option")?.contains(document.activeElement)) row.focus();
    row?.closest(".option")?.scrollIntoView({ block: "nearest" });
  });

  function goToRecommended(): void {
    const next = recommended.find(({ index }) => index > active && value.picked.includes(active)) ?? recommended[0];
    if (!next) return;
    filter.value = "";
    goTo(next.index, true);
  }

  const actions: RowActions = useRef({
    pick: useStable((index: number, on: boolean) => {
      visit(index, { byPointer: true });
      onChange(withPick(value, index, on, multiple));
      if (on && index === OTHER) otherBox()?.focus();
    }),
    typeOther: useStable((otherText: string) => {
      cursor.value = OTHER;
      // In a list of ticks, emptying the box unticks it.
      onChange({ ...withPick(value, OTHER, !multiple || otherText !== "", multiple), otherText });
    }),
    explain: useStable((index: number) => {
      if (!canExplain || index === OTHER || session.explaining.value) return;
      // The button is about to be disabled, and would drop the focus.
      document.getElementById(inputId(group, index))?.focus({ preventScroll: true });
      cursor.value = index;
      session.explain({ index, question });
    }),
    visit: useStable((index: number) => index === active || visit(index)),
    togglePreview: useStable((index: number) => {
      if (mode === "in-row" && openRows.includes(index)) openRows.close(index);
      else visit(index, { byPointer: true });
    }),
    hover: useStable((index?: number) => {
      if (mode === "beside" && index !== undefined) resting.moveOver(index);
      else resting.cancel();
    }),
  }).current;

  function unfold(): void {
    // The button is about to go, and would drop the focus.
    box(inputId(group, active))?.focus({ preventScroll: true });
    folded.value = false;
  }

  function clearFilter(): void {
    filter.value = "";
    goTo(hiddenPicks[0]?.index ?? active);
  }

  const hidden = listed(
    hiddenPicks.map(({ label }) => quoted(label, 30)),
    3,
  );
  useKeyScope({
    blocksSending: hidden && `The filter hides ${hidden}. Clear it to send by key.`,
    bindings(focused) {
      if (!props.alone && !root.current?.contains(focused)) return [];
      const list = {
        ...{ shown, active, multiple, hasFilter, goTo, clearFilter, otherBox },
        filter: filter.value,
        hasOtherText: value.otherText.trim() !== "",
        isPicked: (index: number) => value.picked.includes(index),
        filterBox: () => box(`${group}-filter`),
        pickRecommended: recommended.length > 0 ? goToRecommended : undefined,
        explain: canExplain ? () => actions.explain(active) : undefined,
        next: props.onNext,
      };
      return listBindings(list, focused);
    },
  });

  function previewOf(row: Row): RowPreview {
    if (mode === "comparing") return rows.length > COMPARED_AT_ONCE ? "when-near" : "shown";
    if (mode === "in-row") return openRows.includes(row.index) ? "open" : "closed";
    return row === previewed && hasPane ? "in-pane" : "closed";
  }

  function drawRow(row: Row) {
    const place = places.get(row.index) ?? Infinity;
    return (
      <OptionRow
        {...{ row, group, question, multiple, actions }}
        checked={value.picked.includes(row.index)}
        active={row.index === active}
        takesFocus={props.takesFocus && row.index === active}
        shortcut={hasFilter || active === OTHER ? undefined : place + 1}
        preview={previewOf(row)}
        explainable={canExplain}
        explanations={threads.get(row.index)}
        otherText={row.index === OTHER ? value.otherText : undefined}
      />
    );
  }

  // A key first draws a screenful of matches. Drawing hundreds in the same frame would make typing lag.
  const setFilter = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    filter.value = currentTarget.value;
    drawn.value = FIRST_DRAWN;
  };
  useEffect(() => {
    drawn.value = Infinity;
  }, [drawn.value]);
  const matches = shown.filter(({ index }) => index !== OTHER).length;

  return (
    <div
      ref={root}
      class={mode === "none" ? "picker" : `picker has-previews ${mode}`}
      data-previews={layout.count || undefined}
      data-pictures={layout.allPictures || undefined}
      onPointerLeave={resting.forget}
    >
      {layout.count > 1 && (
        <button type="button" class="button compare" aria-pressed={mode === "comparing"} onClick={layout.toggleCompare}>
          <Icon name="columns" /> Compare
        </button>
      )}
      {hasFilter && (
        <div class="filter">
          <input
            id={`${group}-filter`}
            type="search"
            data-box={`filter ${question ?? ""}`}
            aria-label="Filter options"
            placeholder={`Filter ${optionCount} options`}
            value={filter.value}
            onInput={setFilter}
          />
          <span class="note" role="status">
            {filter.value &&
              `${matches || "No"} ${matches === 1 ? "match" : "matches"}${hidden ? `, ${hiddenPicks.length} picked but hidden` : ""}`}
          </span>
          {recommended.length > 0 && (
            <button type="button" class="link" disabled={session.locked.value} onClick={goToRecommended}>
              Pick recommended
            </button>
          )}
        </div>
      )}
      {/* biome-ignore lint/a11y/useAriaPropsSupportedByRole: both roles take a label. */}
      <div
        class="options"
        dir={directionOf(rows[0]?.label ?? "")}
        role={multiple ? "group" : "radiogroup"}
        aria-label={props.label}
        aria-describedby={props.describedBy}
      >
        <RowBlocks
          rows={drawnRows}
          promoted={promoted.filter(({ index }) => !isFoldedAway(index))}
          isShown={(row) => (places.get(row.index) ?? Infinity) < drawn.value}
          active={active}
          draw={drawRow}
        />
      </div>
      {shown.some(({ index }) => isFoldedAway(index)) && (
        <button type="button" class="link show-all" onClick={unfold}>
          Show all {matches}
        </button>
      )}
      {hasPane && <PreviewPane row={previewed} picked={!!previewed && value.picked.includes(previewed.index)} />}
    </div>
  );
}
