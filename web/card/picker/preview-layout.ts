import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { OTHER } from "../../../server/protocol/pick-draft.ts";
import { useHost, useLiveCard } from "../hooks.ts";
import { hasPreview, type Row } from "./rows.ts";

const ROOM_FOR_PANE = 780;
const SCROLL_BAR = 20;
const MOST_OPENING_COMPARED = 4;
/** A pointer on its way to the pane crosses other rows, but does not rest on them. */
const RESTS_AFTER = 250;

/** A pane below a longer list would be out of sight. */
const SHORT_LIST = 0.42;

type Place = "beside" | "below" | "in-row";

function placeIn(picker: HTMLElement): Place {
  if (picker.clientWidth >= ROOM_FOR_PANE) return "beside";
  const heads = [...picker.querySelectorAll<HTMLElement>(".option-head")];
  const isShort = () => heads.reduce((sum, head) => sum + head.offsetHeight, 0) < innerHeight * SHORT_LIST;
  return !picker.querySelector(".filter") && isShort() ? "below" : "in-row";
}

/** Where a list's previews go: side by side, in a pane, or in the row that the person is on. */
export function usePreviewLayout(root: RefObject<HTMLElement | null>, rows: Row[]) {
  const liveCard = useLiveCard();
  const host = useHost();
  const { count, allPictures } = useMemo(() => {
    const options = rows.filter(({ index }) => index !== OTHER);
    const hasPicture = (row: Row) => row.preview_html || liveCard.html(row.preview ?? "").includes("<img");
    return { count: rows.filter(hasPreview).length, allPictures: options.every(hasPicture) };
  }, [rows]);
  const compare = useSignal(allPictures && count <= MOST_OPENING_COMPARED);
  const place = useSignal<Place>("in-row");

  useLayoutEffect(() => {
    const picker = root.current;
    if (count === 0 || !picker) return;
    let width = -Infinity;
    const measure = () => {
      // A preview that opens changes the height, and may bring a scroll bar. Neither may move the previews.
      if (Math.abs(picker.clientWidth - width) <= SCROLL_BAR) return;
      width = picker.clientWidth;
      place.value = placeIn(picker);
    };
    const observer = new ResizeObserver(measure);
    observer.observe(picker);
    measure();
    return () => observer.disconnect();
  }, [count, compare.value]);

  function toggleCompare(): void {
    compare.value = !compare.value;
    setTimeout(() => host.layoutChanged?.());
  }

  const comparing = compare.value && count > 1;
  const mode = count === 0 ? "none" : comparing ? "comparing" : place.value;
  return { mode, count, allPictures, toggleCompare } as const;
}

/** The row that the pointer last came to rest on. */
export function useRestingRow() {
  const row = useSignal<number | undefined>(undefined);
  const timer = useRef<number | undefined>(undefined);
  const set = (index?: number) => {
    clearTimeout(timer.current);
    row.value = index;
  };
  const onPointerMove = ({ target }: PointerEvent) => {
    const input = (target as Element).closest(".option")?.querySelector("input");
    clearTimeout(timer.current);
    if (input) timer.current = window.setTimeout(set, RESTS_AFTER, Number(input.value));
  };
  return { index: row.value, onPointerMove, forget: () => set() };
}

/**
 * Which rows have their preview open. Closing one would move the row that was just clicked. This scrolls to make up for
 * it, and where there is not that far to scroll, leaves the earlier previews open.
 */
export function useOpenRows(first: number[]) {
  const open = useSignal(first);
  const held = useRef<{ row: Element; top: number; otherwise: number[] } | undefined>(undefined);

  useLayoutEffect(() => {
    if (!held.current) return;
    const { row, top, otherwise } = held.current;
    const drift = () => row.getBoundingClientRect().top - top;
    row.closest(".scroll")?.scrollBy(0, drift());
    if (Math.abs(drift()) > 1 && open.value !== otherwise) open.value = otherwise;
    else held.current = undefined;
  });

  /** `clicked` is the row's element, if a pointer is on it. */
  function show(index: number, clicked?: Element | null): void {
    const otherwise = [...open.value, index];
    held.current = clicked ? { row: clicked, top: clicked.getBoundingClientRect().top, otherwise } : undefined;
    open.value = [index];
  }
  function close(index: number): void {
    open.value = open.value.filter((each) => each !== index);
  }
  return { indices: open.value, show, close };
}
