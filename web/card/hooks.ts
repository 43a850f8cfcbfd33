import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { isComposing, isTextField } from "./arming.ts";
import type { LiveCard } from "./live-card.ts";

export const LiveCardContext = createContext<LiveCard | undefined>(undefined);

export function useLiveCard(): LiveCard {
  return useContext(LiveCardContext) as LiveCard;
}

/** A request that ends elsewhere leaves its boxes open, so that the rest of a sentence is kept with its start. */
export function useReadOnly(): boolean {
  const { locked, interrupted } = useLiveCard();
  return locked.value && !interrupted.value;
}

/** A function that never changes and always runs the latest `action`, so that passing it on redraws nothing. */
export function useStable<Args extends unknown[]>(action: (...args: Args) => void): (...args: Args) => void {
  const latest = useRef(action);
  latest.current = action;
  return useRef((...args: Args) => latest.current(...args)).current;
}

/** Hears each key that no input method, dialog or control has used. */
export function useKeys(handler: (event: KeyboardEvent) => void): void {
  const listener = useStable((event: KeyboardEvent) => {
    if (!event.defaultPrevented && !isComposing(event) && !document.querySelector("dialog[open]")) handler(event);
  });
  useLayoutEffect(() => {
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, [listener]);
}

/** A key that is a shortcut here: pressed outside any text field, with no Ctrl, Alt or Cmd. */
export function shortcutOf(event: KeyboardEvent): string | undefined {
  // Some layouts need AltGr for brackets, and Windows reports that as Ctrl with Alt.
  const modified = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  return modified || isTextField(event.target) ? undefined : event.key;
}

export function isSendChord(event: KeyboardEvent): boolean {
  return event.key === "Enter" && (event.ctrlKey || event.metaKey);
}
