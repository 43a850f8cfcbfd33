import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "./lay-out.ts";

const SMALLEST = 0.05;
const LARGEST = 8;
/** How far the wheel turns to double the size. */
const WHEEL_DOUBLING = 300;

/** Zooms a picture of this size inside a box that scrolls, and pans it by dragging. It starts at full size. */
export function useZoom(stage: RefObject<HTMLElement | null>, size: Size) {
  const chosen = useSignal<number | "fit">(1);
  const scrollTo = useRef<[x: number, y: number] | undefined>(undefined);
  const { offsetWidth = size.width, offsetHeight = size.height } = stage.current ?? {};
  const fitting = Math.min((offsetWidth - 1) / size.width, (offsetHeight - 1) / size.height, LARGEST);
  const scale = chosen.value === "fit" ? fitting : chosen.value;

  useLayoutEffect(() => {
    if (scrollTo.current) stage.current?.scrollTo(...scrollTo.current);
    scrollTo.current = undefined;
  }, [scale]);

  /** Keeps the point at `around`, or else the middle, where it is. */
  function by(factor: number, around?: MouseEvent): void {
    const box = stage.current?.getBoundingClientRect();
    const picture = stage.current?.firstElementChild?.getBoundingClientRect();
    if (!box || !picture) return;
    const [x, y] = around ? [around.clientX, around.clientY] : [box.x + box.width / 2, box.y + box.height / 2];
    chosen.value = Math.min(Math.max(scale * factor, SMALLEST), LARGEST);
    const growth = chosen.value / scale;
    scrollTo.current = [(x - picture.x) * growth - (x - box.x), (y - picture.y) * growth - (y - box.y)];
  }

  function toggleFit(): void {
    chosen.value = chosen.value === "fit" ? 1 : "fit";
  }

  const handlers = {
    onDblClick: toggleFit,
    onDragStart: (event: DragEvent) => event.preventDefault(),
    // A finger scrolls the box by itself.
    onPointerMove({ buttons, pointerType, movementX, movementY }: PointerEvent) {
      if (buttons === 1 && pointerType !== "touch") stage.current?.scrollBy(-movementX, -movementY);
    },
    // A pinch on a touchpad arrives as the wheel with Ctrl.
    onWheel(event: WheelEvent) {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      by(2 ** (-event.deltaY / WHEEL_DOUBLING), event);
    },
  };
  return { scale, fits: chosen.value === "fit", by, toggleFit, handlers };
}
