import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { DISARMED_FOR, isComposing, isTextField, keyMaySend } from "./arming.ts";
import { ALT, IS_APPLE } from "./format.ts";
import { useLiveCard } from "./hooks.ts";
import type { LiveCard } from "./live-card.ts";
import { characterOf, setApart, textIsStray } from "./stray-keys.ts";

/**
 * Every key on a card is handled here. Parts of the card list their bindings for the element in focus, and the first
 * binding for a key wins. The hints are drawn from the same list, so they cannot differ from what the keys do.
 */

/** Stands for any character, and for a paste. */
export const TEXT = "Text";
/** Ctrl+Enter, or Cmd+Enter. */
export const SEND_CHORD = "Mod+Enter";

export type TextField = HTMLInputElement | HTMLTextAreaElement;

export interface KeyBinding {
  /** Values of `event.key`, or "Alt+E", "Shift+Enter", `SEND_CHORD` or `TEXT`. */
  keys: string[];
  hint?: [keys: string, meaning: string];
  /** What the key does. With none of `run`, `submits` and `typeInto`, the browser's own behaviour stands. */
  run?(event: KeyboardEvent): void;
  /** `run` tells the agent something. It needs a trusted keyboard. */
  sends?: boolean;
  /** The key stands for the card's main button. Its hint shows only while that would send. */
  submits?: boolean;
  /** The box that takes the character. */
  typeInto?(): TextField | null;
}

export type Bindings = (KeyBinding | false | undefined)[];

export interface KeyScope {
  /** Gives no list where the focus is outside the part. */
  bindings(focused: Element): Bindings | false | undefined;
  /** Why no key may send the answer at the moment. */
  blocksSending?: string;
}

/** A shortcut on a letter, which always takes Alt. */
export function altKey(letter: string, meaning: string): Pick<KeyBinding, "keys" | "hint"> {
  return { keys: [`Alt+${letter}`], hint: [`${ALT} ${letter}`, meaning] };
}

/** A character that comes this soon after a digit makes the digit the start of a text. */
const AT_ONCE = 600;
const MODIFIER_KEYS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];

const isCharacter = (key: string) => [...key].length === 1;

function nameOf(event: KeyboardEvent): string | undefined {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (characterOf(event) && !isComposing(event)) return key;
  if (ctrlKey || metaKey) return key === "Enter" ? SEND_CHORD : key === "v" ? TEXT : undefined;
  // On a Mac, and in a layout that is not Latin, only the key's place tells its letter.
  if (altKey) return `Alt+${/^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "")}`;
  if (isComposing(event) || key === "Dead") return TEXT;
  return key === "Enter" && shiftKey ? "Shift+Enter" : key;
}

function answersTo({ keys }: KeyBinding, name: string): boolean {
  return keys.includes(name) || (keys.includes(TEXT) && isCharacter(name) && name !== " ");
}

/** Characters that have just picked. If typing follows at once, they are its start and the picks are undone. */
interface RecentPicks {
  text: string;
  valueBefore: unknown;
  /** Where typing would have gone before the first of them. */
  typeInto: KeyBinding["typeInto"];
  /** When the last of them was pressed, and where it left the focus. */
  at: number;
  focused: Element | null;
}

export class Keyboard {
  /** The element that the card's keys apply to. Unset while the focus is elsewhere in the window. */
  readonly focused = signal<Element | undefined>(undefined);
  readonly scopes = new Set<{ current: KeyScope }>();
  /** The frame's own bindings, which come after those of every part. */
  fallback?: KeyScope & { submit(event: KeyboardEvent): void };
  private recent?: RecentPicks;
  /** When the card was last put on show. */
  shownAt = 0;
  private readonly revision = signal(0);

  constructor(private readonly liveCard: LiveCard) {}

  /** Redraws whatever shows the bindings. */
  changed(): void {
    this.revision.value = this.revision.peek() + 1;
  }

  private currentScopes(): KeyScope[] {
    // Reading the signal subscribes the component that asks.
    this.revision.value;
    return [...this.scopes].map(({ current }) => current);
  }

  private bindings(focused: Element): KeyBinding[] {
    if (this.liveCard.locked.value) return [];
    const scopes = [...this.currentScopes(), this.fallback];
    const all = scopes.flatMap((scope) => scope?.bindings(focused) || []).filter((binding) => !!binding);
    // In a box on a Mac, Option with a letter types an accent.
    return IS_APPLE && isTextField(focused) ? all.filter(({ keys }) => !keys[0]?.startsWith("Alt+")) : all;
  }

  /** The bindings whose first key no earlier binding takes. */
  winning(focused: Element): KeyBinding[] {
    const all = this.bindings(focused);
    return all.filter((binding) => all.find((each) => answersTo(each, binding.keys[0] ?? "")) === binding);
  }

  sendingBlock(): string | undefined {
    return this.currentScopes().find((scope) => scope.blocksSending)?.blocksSending;
  }

  handle(event: KeyboardEvent, focused: Element): void {
    if (MODIFIER_KEYS.includes(event.key)) return;
    const name = nameOf(event);
    const recent = this.takeRecentPicks();
    if (name === undefined) return;
    const bindings = this.bindings(focused);
    const types = name === TEXT || isCharacter(name);
    const binding = types && isTextField(focused) ? undefined : bindings.find((each) => answersTo(each, name));
    const picksByNumber = /^\d$/.test(name) && binding?.run;

    if (recent && isCharacter(name) && !picksByNumber) this.type(event, recent.typeInto?.(), recent);
    else if (picksByNumber && this.isUnread()) this.type(event, null);
    else if (binding?.typeInto) this.type(event, this.isUnread() ? null : binding.typeInto());
    else if (picksByNumber || (name === " " && textIsStray())) {
      const valueBefore = recent ? recent.valueBefore : this.liveCard.draft.value;
      const typeInto = recent?.typeInto ?? bindings.find(({ keys }) => keys.includes(TEXT))?.typeInto;
      this.run(event, binding);
      const text = (recent?.text ?? "") + name;
      this.recent = { text, valueBefore, typeInto, at: performance.now(), focused: document.activeElement };
    } else this.run(event, binding);
  }

  /** The card has only just appeared, so no key can be a reply to it. */
  private isUnread(): boolean {
    return performance.now() - this.shownAt < DISARMED_FOR;
  }

  private takeRecentPicks(): RecentPicks | undefined {
    const { recent } = this;
    this.recent = undefined;
    const goesOn = recent?.focused === document.activeElement && performance.now() - recent.at < AT_ONCE;
    return goesOn ? recent : undefined;
  }

  private run(event: KeyboardEvent, binding: KeyBinding | undefined): void {
    if (!binding?.run && !binding?.submits) return;
    event.preventDefault();
    event.stopPropagation();
    if (binding.submits) this.fallback?.submit(event);
    else if (!binding.sends || keyMaySend(event)) binding.run?.(event);
  }

  /** Moves the focus into a box, where the browser then puts the character. With no box, the text is set apart. */
  private type(event: KeyboardEvent, box: TextField | null | undefined, recent?: RecentPicks): void {
    event.stopPropagation();
    if (recent && recent.valueBefore !== this.liveCard.draft.value) this.liveCard.change({ value: recent.valueBefore });
    // Text that misses the box of a secret may be the secret, and every other box is saved.
    const mayBeSecret = box?.type !== "search" && box?.closest("main")?.querySelector("[type=password]");
    if (!box || mayBeSecret || textIsStray()) {
      event.preventDefault();
      const character = characterOf(event);
      if (character) setApart((recent?.text ?? "") + character);
      else this.liveCard.error.value = "That went nowhere. Click the box that it is for, and try again.";
      return;
    }
    box.focus();
    box.setSelectionRange(box.type === "search" ? 0 : box.value.length, box.value.length);
    if (!recent) return;
    box.setRangeText(recent.text, box.selectionStart ?? 0, box.value.length, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** Gives the card's keyboard a part's bindings. Inner parts are asked before the parts around them. */
export function useKeyScope(scope: KeyScope): void {
  const { keyboard } = useLiveCard();
  const latest = useRef(scope);
  latest.current = scope;
  useLayoutEffect(() => {
    keyboard.scopes.add(latest);
    return () => void keyboard.scopes.delete(latest);
  }, []);
  useLayoutEffect(() => keyboard.changed());
}
