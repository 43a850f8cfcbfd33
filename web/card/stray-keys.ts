import { signal } from "@preact/signals";
import { DISARMED_FOR, isTextField } from "./arming.ts";

// Typing that was meant for another window, or that no box takes, is kept apart from every answer.

/** Nobody reads a question and starts to word an answer sooner than this. */
const READS_WITHIN = 1000;
/** After stray typing, keys act again after the first of these pauses, and boxes take text after the second. */
const PAUSE_BEFORE_KEYS = 1000;
const PAUSE_BEFORE_TEXT = 1500;

/** It may be a password for a terminal, so it is never stored. */
export const strayText = signal("");

let keysStrayUntil = 0;
let textStrayUntil = 0;

function distrust(keysFor: number, textFor: number): void {
  keysStrayUntil = Math.max(keysStrayUntil, performance.now() + keysFor);
  textStrayUntil = Math.max(textStrayUntil, performance.now() + textFor);
}

function trust(): void {
  keysStrayUntil = 0;
  textStrayUntil = 0;
}

/** The window has just taken the keyboard without being asked to. */
export function expectStrayKeys(): void {
  distrust(DISARMED_FOR, READS_WITHIN);
}

export function textIsStray(): boolean {
  return performance.now() < textStrayUntil;
}

/** Keeps `text` apart, and with it whatever is typed until the person pauses or clicks. */
export function setApart(text: string): void {
  strayText.value = (strayText.value + text).trimStart();
  distrust(PAUSE_BEFORE_KEYS, PAUSE_BEFORE_TEXT);
}

export function forgetStrayText(): void {
  strayText.value = "";
}

/** The character that a key types. Windows reports AltGr as Ctrl with Alt. */
export function characterOf(event: KeyboardEvent): string | undefined {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  return !isShortcut && [...event.key].length === 1 ? event.key : undefined;
}

function holdBackStrayKey(event: KeyboardEvent): void {
  const character = characterOf(event);
  const entersBox = character !== undefined && isTextField(event.target);
  if (event.key === "Escape") trust();
  if (performance.now() >= (entersBox ? textStrayUntil : keysStrayUntil)) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.key === "Backspace") strayText.value = [...strayText.value].slice(0, -1).join("");
  if (character || event.key === "Enter" || event.key === "Backspace") {
    setApart(character ?? (event.key === "Enter" ? "\n" : ""));
  }
}

/** Hears the keys that nothing in the page has used, as on a settled card or before the first one. */
function keepUnusedCharacter(event: KeyboardEvent): void {
  const character = characterOf(event);
  const isUsed = event.defaultPrevented || isTextField(event.target) || document.querySelector("dialog[open]");
  if (character?.trim() && !isUsed) setApart(character);
}

window.addEventListener("keydown", holdBackStrayKey, { capture: true });
window.addEventListener("keydown", keepUnusedCharacter);
// Whoever clicks in the page is looking at it.
window.addEventListener("pointerdown", trust, { capture: true });
