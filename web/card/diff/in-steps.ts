import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

/** The first items of a list, and `step` more after each frame, so that drawing them all never freezes the page. */
export function useInSteps<T>(items: T[], step: number): T[] {
  const count = useSignal(step);
  useEffect(() => {
    if (count.value < items.length) count.value += step;
  }, [count.value, items.length]);
  return items.slice(0, count.value);
}
