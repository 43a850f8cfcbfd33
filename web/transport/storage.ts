import { effect, type Signal, signal } from "@preact/signals";

type Area = "localStorage" | "sessionStorage";

/** A browser may refuse storage, or run out of it. The page then works on without it. */
export function readStored<T>(area: Area, key: string): T | undefined {
  try {
    return JSON.parse(window[area].getItem(`popask:${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeStored(area: Area, key: string, value: unknown): void {
  try {
    if (value === undefined) window[area].removeItem(`popask:${key}`);
    else window[area].setItem(`popask:${key}`, JSON.stringify(value));
  } catch (error) {
    console.warn("popask could not use the browser's storage.", error);
  }
}

export function storedSignal<T>(area: Area, key: string, initial: T): Signal<T> {
  const stored = signal(readStored<T>(area, key) ?? initial);
  effect(() => writeStored(area, key, stored.value));
  window.addEventListener("storage", (event) => {
    // Another tab has changed it.
    if (event.key === `popask:${key}`) stored.value = readStored<T>(area, key) ?? initial;
  });
  return stored;
}
