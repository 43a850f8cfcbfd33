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

/** A signal that is kept in the browser's storage, and follows what other tabs write there. */
export function storedSignal<T>(area: Area, key: string, initial: T): Signal<T> {
  let inStorage = readStored<T>(area, key) ?? initial;
  const stored = signal(inStorage);
  effect(() => {
    // Writing back what another tab wrote could undo a key that has been pressed there since.
    if (stored.value === inStorage) return;
    inStorage = stored.value;
    writeStored(area, key, inStorage);
  });
  window.addEventListener("storage", (event) => {
    if (event.key !== `popask:${key}`) return;
    inStorage = readStored<T>(area, key) ?? initial;
    stored.value = inStorage;
  });
  return stored;
}
