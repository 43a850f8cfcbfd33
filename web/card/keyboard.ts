import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { distrustKeys, isComposing, isTextField, keyMaySend } from "./arming.ts";
import type { Session } from "./session.ts";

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
  /** Values of `event.key` with letters in lower case, "Shift+Enter", `SEND_CHORD` or `TEXT`. */
  keys: string[];
  hint?: [keys: string, meaning: string];
  /** What the key does. With none of `run`, `submits` and `typeInto`, the browser's own behaviour stands. */
  run?(event: KeyboardEvent): void;
  /** `run` tells the agent something. It needs a trusted keyboard, and for a letter it waits to see if a word follows. */
  sends?: boolean;
  /** The key stands for the card's main button. Its hint shows only while that would send. */
  submits?: boolean;
  /** The box that takes the character. */
  typeInto?(): TextField | null;
}

export type Bindings = (KeyBinding | false | undefined)[];

export interface KeyScope {
  bindings(focused: Element): Bindings;
  /** Why no key may send the answer at the moment. */
  blocksSending?: string;
}

/** Characters closer together than this may be one word. */
const WORD_GAP = 450;
const MODIFIER_KEYS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];

const isCharacter = (key: string) => [...key].length === 1;

function nameOf(event: KeyboardEvent): string | undefined {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (isComposing(event) || key === "Dead") return TEXT;
  // Windows reports AltGr as Ctrl with Alt.
  if (isCharacter(key) && event.getModifierState("AltGraph")) return key;
  if (ctrlKey || metaKey) return key === "Enter" ? SEND_CHORD : key === "v" ? TEXT : undefined;
  if (altKey) return undefined;
  if (key === "Enter" && shiftKey) return "Shift+Enter";
  return isCharacter(key) ? key.toLowerCase() : key;
}

function answersTo({ keys }: KeyBinding, name: string): boolean {
  return keys.includes(name) || (keys.includes(TEXT) && isCharacter(name) && name !== " ");
}

/** Characters just taken as shortcuts, which turn out to be text if a word follows. */
interface PossibleWord {
  text: string;
  valueBefore: unknown;
  timer?: number;
  waiting?(): void;
}

export class Keyboard {
  /** The element that the card's keys apply to. Unset while the focus is elsewhere in the window. */
  readonly focused = signal<Element | undefined>(undefined);
  readonly scopes = new Set<{ current: KeyScope }>();
  /** Set by the frame, and asked last. */
  fallback?: KeyScope & { submit(event: KeyboardEvent): void };
  private word?: PossibleWord;
  private readonly revision = signal(0);

  constructor(private readonly session: Session) {}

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
    if (this.session.locked.value) return [];
    const scopes = [...this.currentScopes(), this.fallback];
    return scopes.flatMap((scope) => scope?.bindings(focused) ?? []).filter((binding) => !!binding);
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
    const inBox = isTextField(focused);
    const character = !inBox && name !== undefined && isCharacter(name);
    if (!character && name !== TEXT) this.endWord({ cancel: name === "Backspace" || name === "Escape" });
    if (name === undefined || (inBox && (name === TEXT || isCharacter(name)))) return;

    const binding = this.bindings(focused).find((each) => answersTo(each, name));
    if (binding?.typeInto) {
      this.type(event, binding.typeInto());
      return;
    }
    if (character && (binding?.run || this.word)) this.extendWord(event.key);
    if (!binding?.run && !binding?.submits) return;
    event.preventDefault();
    event.stopPropagation();
    if (binding.submits) this.fallback?.submit(event);
    else if (binding.sends && !keyMaySend(event)) return;
    else if (binding.sends && this.word) this.word.waiting = () => binding.run?.(event);
    else binding.run?.(event);
  }

  /** Moves the focus into a box, where the browser then puts the character. Shortcuts that began the word are undone. */
  private type(event: KeyboardEvent, box: TextField | null): void {
    const { word } = this;
    this.endWord({ cancel: true });
    event.stopPropagation();
    if (word && word.valueBefore !== this.session.draft.value) this.session.change({ value: word.valueBefore });
    if (!box) {
      distrustKeys();
      return;
    }
    box.focus();
    box.setSelectionRange(box.type === "search" ? 0 : box.value.length, box.value.length);
    if (!word) return;
    box.setRangeText(word.text, box.selectionStart ?? 0, box.value.length, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  private extendWord(character: string): void {
    this.word ??= { text: "", valueBefore: this.session.draft.value };
    this.word.text += character;
    clearTimeout(this.word.timer);
    this.word.timer = window.setTimeout(() => this.endWord(), WORD_GAP);
  }

  endWord({ cancel = false } = {}): void {
    const { word } = this;
    this.word = undefined;
    clearTimeout(word?.timer);
    if (!cancel) word?.waiting?.();
  }
}

export const KeyboardContext = createContext<Keyboard | undefined>(undefined);

export function useKeyboard(): Keyboard {
  return useContext(KeyboardContext) as Keyboard;
}

/** Gives the card's keyboard a part's bindings. Inner parts are asked before the parts around them. */
export function useKeyScope(scope: KeyScope): void {
  const keyboard = useKeyboard();
  const latest = useRef(scope);
  latest.current = scope;
  useLayoutEffect(() => {
    keyboard.scopes.add(latest);
    return () => void keyboard.scopes.delete(latest);
  }, []);
  useLayoutEffect(() => keyboard.changed());
}
