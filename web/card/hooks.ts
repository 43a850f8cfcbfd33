import type { Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { isComposing } from "./arming.ts";
import { type CardHost, HostContext } from "./host.ts";
import type { LiveCard } from "./live-card.ts";

export const LiveCardContext = createContext<LiveCard | undefined>(undefined);

export function useLiveCard(): LiveCard {
  return useContext(LiveCardContext) as LiveCard;
}

export function useHost(): CardHost {
  return useContext(HostContext) as CardHost;
}

/** A request that ends elsewhere leaves its boxes open, so that the rest of a sentence is kept with its start. */
export function useReadOnly(): boolean {
  const { locked, interrupted } = useLiveCard();
  return locked.value && !interrupted.value;
}

/** A handler that turns a signal on or off. */
export const toggle = (state: Signal<boolean>) => () => {
  state.value = !state.value;
};

/** Hears events anywhere in the page while the component is drawn, in the capture phase. */
export function useWindowEvents(types: string[], handler: (event: Event) => void): void {
  const latest = useRef(handler);
  latest.current = handler;
  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const type of types) window.addEventListener(type, (event) => latest.current(event), options);
    return () => listening.abort();
  }, []);
}

/** Hears each key that no input method, dialog or control has used. */
export function useKeys(handler: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      if (!event.defaultPrevented && !isComposing(event) && !document.querySelector("dialog[open]")) handler(event);
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  });
}

export function isSendChord(event: KeyboardEvent): boolean {
  return event.key === "Enter" && (event.ctrlKey || event.metaKey);
}
