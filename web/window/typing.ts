import { signal } from "@preact/signals";
import { isTextField } from "../card/arming.ts";

/** A shorter gap may be a pause for thought. */
const STOPPED_AFTER = 10_000;

/** The person is in mid-sentence in the card on show, so no other card may take its place. */
export const typingInCard = signal(false);

let timer: number | undefined;

export function stopTyping(): void {
  clearTimeout(timer);
  typingInCard.value = false;
}

function noteTyping({ target }: Event): void {
  if (!isTextField(target) || !(target as Element).closest("main:not(.history)")) return;
  clearTimeout(timer);
  typingInCard.value = true;
  timer = window.setTimeout(stopTyping, STOPPED_AFTER);
}

function noteKey(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, isComposing } = event;
  const types = isComposing || key.length === 1 || key === "Backspace" || key === "Process";
  if (types && !ctrlKey && !metaKey) noteTyping(event);
}

// A paste or dictation gives only input events, and a box that has just been locked gets only keys.
window.addEventListener("input", noteTyping, { capture: true });
window.addEventListener("keydown", noteKey, { capture: true });
window.addEventListener("click", stopTyping, { capture: true });
