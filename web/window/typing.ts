import { signal } from "@preact/signals";

/** A shorter gap is a pause between two words. */
const STOPPED_AFTER = 2000;

/** The person is in mid-sentence in the card on show, so no other card may take its place. */
export const typingInCard = signal(false);

let timer: number | undefined;

export function stopTyping(): void {
  clearTimeout(timer);
  typingInCard.value = false;
}

function noteKey({ key, target, ctrlKey, metaKey, isComposing }: KeyboardEvent): void {
  const inBox = (target as Element).matches(
    "main:not(.history) :is(textarea, [type=text], [type=search], [type=password])",
  );
  const types = isComposing || key.length === 1 || key === "Backspace" || key === "Process";
  if (!inBox || !types || ctrlKey || metaKey) return;
  clearTimeout(timer);
  typingInCard.value = true;
  timer = window.setTimeout(stopTyping, STOPPED_AFTER);
}

// Keys and not input events, since a box that has just been locked still gets the rest of the sentence.
window.addEventListener("keydown", noteKey, { capture: true });
window.addEventListener("click", stopTyping, { capture: true });
