// Ways to draw a great deal without freezing the page.

import { type Signal, useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";

/** The first items of a list, and `step` more after each frame. */
export function useInSteps<T>(items: T[], step: number): T[] {
  const count = useSignal(step);
  useEffect(() => {
    if (count.value < items.length) count.value += step;
  }, [count.value, items.length]);
  return items.slice(0, count.value);
}

/** Turns true once the element has come within `margin` of the part of the card that is in view. */
export function useIsNear(element: RefObject<Element | null>, margin = "0px"): Signal<boolean> {
  const isNear = useSignal(false);
  useLayoutEffect(() => {
    if (isNear.value || !element.current) return;
    const onSight = (entries: IntersectionObserverEntry[]) => {
      isNear.value ||= entries.some(({ isIntersecting }) => isIntersecting);
    };
    const root = element.current.closest(".scroll");
    const observer = new IntersectionObserver(onSight, { root, rootMargin: `${margin} 0px` });
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [isNear.value]);
  return isNear;
}
