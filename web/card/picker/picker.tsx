import { useSignal } from "@preact/signals";
import type { ComponentChildren, ComponentProps } from "preact";
import { useEffect, useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { directionOf } from "../../../server/protocol/direction.ts";
import { OTHER, type PickDraft } from "../../../server/protocol/pick-draft.ts";
import type { Picker as PickerSpec } from "../../../server/protocol/picks.ts";
import { Button } from "../buttons.tsx";
import { listed, quoted } from "../format.ts";
import { useLiveCard } from "../hooks.ts";
import { type TextField, useKeyScope } from "../keyboard.ts";
import { digitsPick, listBindings } from "./keys.ts";
import { inputId, OptionRow, type RowActions, type RowPreview } from "./option-row.tsx";
import { type Row, rowsOf, withPick } from "./rows.ts";

const FILTER_ABOVE = 8;
const FIRST_DRAWN = 30;
const DRAWN_WHEN_FOLDED = 4;

let longListParts: typeof import("./long-list.ts") | undefined;

/** Loads what these lists need at their first drawing. */
export async function loadListParts(lists: { options?: unknown[] }[]): Promise<void> {
  if (lists.some(({ options = [] }) => options.length > FILTER_ABOVE)) longListParts ??= await import("./long-list.ts");
}

/** What `PickerWithPreviews` adds to a list. */
export interface Previews {
  /** For the list's outer element. */
  attributes: ComponentProps<"div"> & Record<`data-${string}`, unknown>;
  /** The row under a pointer at rest. The pane shows it in place of the row that the keyboard is on. */
  restingOn?: number;
  stateOf(row: Row, inPane: Row | undefined): RowPreview;
  parts: typeof import("./preview.tsx");
  compareButton: ComponentChildren;
  pane(row: Row | undefined): ComponentChildren;
  /** `clicked` is the row's element, if a pointer is on it. */
  visit(index: number, clicked?: Element | null): void;
  /** Closes the preview of the row that holds `input`, or else calls `visit` and brings the preview into view. */
  toggle(index: number, input: Element | null, visit: () => void): void;
}

export interface PickerProps {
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
  previews?: Previews;
}

/** A list to choose from, for a choice and for each choice question of a form. */
export function Picker({ picker, value, question, explainable, onChange, previews, ...props }: PickerProps) {
  const liveCard = useLiveCard();
  const group = useId();
  const rows = useMemo(() => rowsOf(picker), [picker]);
  const filter = useSignal(value.unmatched ?? "");
  const drawn = useSignal(Infinity);
  const folded = useSignal(props.startsFolded);
  const cursor = useSignal(value.picked[0]);

  const { multiple } = picker;
  const optionCount = picker.options.length - (picker.hidden?.length ?? 0);
  const hasFilter = optionCount > FILTER_ABOVE;
  const longList = hasFilter ? longListParts : undefined;
  const { shown, promoted } = longList?.matching(rows, filter.value) ?? { shown: rows, promoted: [] };
  const places = new Map(shown.map(({ index }, place) => [index, place]));
  const active = places.has(cursor.value ?? Number.NaN) ? (cursor.value as number) : (shown[0]?.index ?? 0);
  const previewed =
    shown.find(({ index }) => index === previews?.restingOn) ?? shown.find(({ index }) => index === active);
  const recommended = rows.filter((row) => row.recommended);
  const thread = liveCard.card.value.thread.filter(({ about }) => about && about.question === question);
  const hiddenPicks = rows.filter(({ index }) => !places.has(index) && value.picked.includes(index));
  const drawnWhenFolded = filter.value ? FIRST_DRAWN : DRAWN_WHEN_FOLDED;
  const isFoldedAway = (index: number) =>
    folded.value &&
    hasFilter &&
    (places.get(index) ?? Infinity) >= drawnWhenFolded &&
    ![OTHER, active, ...value.picked].includes(index);
  const drawnRows = folded.value ? rows.filter(({ index }) => !isFoldedAway(index)) : rows;
  const showsDigits = !hasFilter && active !== OTHER && digitsPick(rows);
  const canExplain = explainable && liveCard.summary.value.canExplain;

  const box = (id: string) => document.getElementById(id) as TextField | null;
  const inputOf = (index: number) => box(inputId(group, index));
  const otherBox = () => box(`${inputId(group, OTHER)}-text`);
  const moved = useRef(false);

  function visit(index: number, { byPointer = false } = {}): void {
    cursor.value = index;
    previews?.visit(index, byPointer ? inputOf(index) : undefined);
  }

  function goTo(index: number, pick?: boolean): void {
    if (isFoldedAway(index)) folded.value = false;
    visit(index);
    if (pick !== undefined) onChange(withPick(value, index, pick, multiple));
    inputOf(index)?.focus();
    moved.current = true;
  }

  // The row that a key moved to may only now be drawn, or have its preview, so it is focused and scrolled to here.
  useLayoutEffect(() => {
    const row = moved.current ? inputOf(active) : undefined;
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

  // One object for the life of the list, so that passing it on redraws no row.
  const actions = useRef({} as RowActions).current;
  Object.assign<RowActions, RowActions>(actions, {
    pick(index, on) {
      visit(index, { byPointer: true });
      onChange(withPick(value, index, on, multiple));
      if (on && index === OTHER) otherBox()?.focus();
    },
    typeOther(otherText) {
      cursor.value = OTHER;
      // In a list of ticks, emptying the box unticks it.
      onChange({ ...withPick(value, OTHER, !multiple || otherText !== "", multiple), otherText });
    },
    explain(index) {
      if (!canExplain || index === OTHER || liveCard.explaining.value) return;
      // The button is about to be disabled, and would drop the focus.
      inputOf(index)?.focus({ preventScroll: true });
      cursor.value = index;
      liveCard.explain({ index, question });
    },
    visit: (index) => index === active || visit(index),
    togglePreview: (index) => previews?.toggle(index, inputOf(index), () => visit(index, { byPointer: true })),
  });

  function unfold(): void {
    // The button is about to go, and would drop the focus.
    inputOf(active)?.focus({ preventScroll: true });
    folded.value = false;
  }

  function clearFilter(): void {
    filter.value = "";
    goTo(hiddenPicks[0]?.index ?? active);
  }

  const hiddenLabels = hiddenPicks.map(({ label }) => quoted(label, 30));
  useKeyScope({
    blocksSending: hiddenLabels[0] && `The filter hides ${listed(hiddenLabels, 3)}. Clear it to send by key.`,
    bindings(focused) {
      if (!props.alone && focused.closest(".picker")?.id !== group) return [];
      const list = {
        ...{ shown, active, multiple, hasFilter, goTo, clearFilter, otherBox },
        filter: filter.value,
        hasOtherText: value.otherText.trim() !== "",
        typeOther: actions.typeOther,
        isPicked: (index: number) => value.picked.includes(index),
        filterBox: () => box(`${group}-filter`),
        pickRecommended: recommended.length > 0 ? goToRecommended : undefined,
        explain: canExplain ? () => actions.explain(active) : undefined,
        next: props.onNext,
      };
      return [...listBindings(list, focused), ...(longList?.filterBindings(list, focused) ?? [])];
    },
  });

  function drawRow(row: Row) {
    const place = places.get(row.index) ?? Infinity;
    const explanations = thread.filter(({ about }) => about?.index === row.index);
    return (
      <OptionRow
        {...{ row, group, question, multiple, actions }}
        checked={value.picked.includes(row.index)}
        active={row.index === active}
        takesFocus={props.takesFocus && row.index === active}
        shortcut={showsDigits ? place + 1 : undefined}
        preview={previews?.stateOf(row, previewed) ?? "closed"}
        previewParts={previews?.parts}
        explainable={canExplain}
        explanations={explanations.length > 0 ? explanations : undefined}
        otherText={row.index === OTHER ? value.otherText : undefined}
      />
    );
  }

  // A key first draws a screenful of matches. Drawing hundreds in the same frame would make typing lag.
  const setFilter = (text: string) => {
    filter.value = text;
    drawn.value = FIRST_DRAWN;
  };
  useEffect(() => {
    drawn.value = Infinity;
  }, [drawn.value]);
  const matchCount = shown.filter(({ index }) => index !== OTHER).length;
  const unmatched = (matchCount === 0 && filter.value) || undefined;
  useLayoutEffect(() => {
    if (unmatched !== value.unmatched) onChange({ ...value, unmatched });
  }, [unmatched]);

  return (
    <div id={group} class="picker" {...previews?.attributes}>
      {previews?.compareButton}
      {longList && (
        <longList.FilterBar
          {...{ optionCount, matchCount }}
          id={`${group}-filter`}
          text={filter.value}
          hiddenPickCount={hiddenPicks.length}
          onText={setFilter}
          onPickRecommended={recommended.length > 0 ? goToRecommended : undefined}
        />
      )}
      {/* biome-ignore lint/a11y/useAriaPropsSupportedByRole: both roles take a label. */}
      <div
        class="options"
        dir={directionOf(rows[0]?.label ?? "")}
        role={multiple ? "group" : "radiogroup"}
        aria-label={props.label}
        aria-describedby={props.describedBy}
      >
        {longList ? (
          <longList.RowBlocks
            rows={drawnRows}
            promoted={promoted.filter(({ index }) => !isFoldedAway(index))}
            isShown={(row) => (places.get(row.index) ?? Infinity) < drawn.value}
            active={active}
            draw={drawRow}
          />
        ) : (
          <div class="row-block">
            {rows.map((row) => (
              <div key={row.index}>{drawRow(row)}</div>
            ))}
          </div>
        )}
      </div>
      {shown.some(({ index }) => isFoldedAway(index)) && (
        <Button label={`Show all ${matchCount}`} class="link show-all" onClick={unfold} />
      )}
      {previews?.pane(previewed)}
    </div>
  );
}
