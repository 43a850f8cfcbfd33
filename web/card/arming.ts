import { signal } from "@preact/signals";

/** A card or a window can appear under a click or a key meant for something else. Neither may send. */

export const DISARMED_FOR = 400;
/** Someone in mid-sentence pauses for longer than someone who pressed one key. */
const QUIET_AFTER_TYPING = 800;
const QUIET_AFTER_ONE_KEY = 300;

/** While false, the sending controls are disabled. */
export const armed = signal(false);

/** A key that would have sent was held back. */
export const heldBack = signal(false);

let timer: number | undefined;
let keysTrusted = false;
let strayKeys = 0;
let lastTypedAt = -Infinity;

export function disarm(): void {
  armed.value = false;
  heldBack.value = false;
  keysTrusted = false;
  strayKeys = performance.now() - lastTypedAt < QUIET_AFTER_ONE_KEY ? 1 : 0;
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    armed.value = true;
  }, DISARMED_FOR);
}

/** Safari ends the composition before the key that ended it, which only its key code shows. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

export function keyMaySend(event: KeyboardEvent): boolean {
  if (isComposing(event) || event.repeat) return false;
  heldBack.value = !armed.value || !keysTrusted;
  return !heldBack.value;
}

export function isTextField(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("textarea, select, [type=text], [type=search], [type=password]");
}

function noteKey(event: KeyboardEvent): void {
  const quiet = strayKeys > 1 ? QUIET_AFTER_TYPING : QUIET_AFTER_ONE_KEY;
  if (armed.value && (strayKeys === 0 || performance.now() - lastTypedAt >= quiet)) keysTrusted = true;
  if (heldBack.value) heldBack.value = false;
  const types = event.key.length === 1 || event.key === "Enter" || event.key === "Backspace" || isComposing(event);
  if (!types) return;
  lastTypedAt = performance.now();
  strayKeys++;
}

window.addEventListener("keydown", noteKey, { capture: true });
window.addEventListener("focus", disarm);
// Whoever clicks in the page is looking at it.
window.addEventListener("click", (event) => {
  if (event.detail > 0) keysTrusted = true;
});
