import { isTextField } from "./arming.ts";
import type { TextField } from "./keyboard.ts";
import type { LiveCard } from "./live-card.ts";
import { hasTouchScreen } from "./touch-screen.ts";

const STORAGE_KEY = "popask:caret";

/** Where the person was typing. `box` is the `data-box` of a text field or a form's list, which is unique in its part. */
interface Caret {
  request: string;
  /** The `data-part` around the box, in a card that has several, such as a form's questions. */
  part?: string;
  box: string;
  start: number;
  end: number;
}

/** Notes the caret, so that typing goes on in the same place after a reload or on a replacing card. */
function saveCaret(card: HTMLElement, liveCard: LiveCard): void {
  const field = document.activeElement as TextField | null;
  const box = card.contains(field) ? field?.dataset.box : undefined;
  const request = liveCard.summary.peek().replacedBy ?? liveCard.id;
  const part = field?.closest<HTMLElement>("[data-part]")?.dataset.part;
  const caret = box && { request, part, box, start: field?.selectionStart, end: field?.selectionEnd };
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(caret ?? null));
  } catch {
    // Without storage the card starts at its first control.
  }
}

export function savedCaret(request: string): Caret | undefined {
  try {
    const caret: Caret | null = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
    return caret?.request === request ? caret : undefined;
  } catch {
    return undefined;
  }
}

function focusStart(card: HTMLElement, liveCard: LiveCard): void {
  const caret = savedCaret(liveCard.id);
  const part = caret?.part ? card.querySelector(`[data-part="${CSS.escape(caret.part)}"]`) : card;
  const box = caret && part?.querySelector<TextField>(`[data-box="${CSS.escape(caret.box)}"]`);
  // If the box has gone, the rest of the sentence must still land in a box.
  const fallback = caret && card.querySelector<TextField>(".dock textarea");
  // On a touch screen, focus in a box would raise the keyboard over a question that has yet to be read.
  const first = hasTouchScreen ? null : card.querySelector<HTMLElement>("[data-start]");
  const start = box ?? fallback ?? first;
  (start ?? card.querySelector<HTMLElement>(".scroll[tabindex]"))?.focus({ preventScroll: true });
  if (box && isTextField(box)) box.setSelectionRange(caret.start, caret.end);
  else if (isTextField(start)) (start as TextField).selectionStart = (start as TextField).value.length;
  // A new question is read from its top, even when the first control is further down. A draft opens at its pick.
  if (liveCard.draft.value !== undefined)
    card.querySelector(".option.checked:has([data-start])")?.scrollIntoView({ block: "nearest" });
  box?.scrollIntoView({ block: "nearest" });
}

/** A question's heading is the label of its box. A form with one question has that as its title. */
function focusLabelledBox(card: HTMLElement, { target }: Event): void {
  const heading = (target as Element).closest(".field-head, .sheet > h1");
  const field = heading?.closest(".field") ?? (heading && card.querySelector(".field:not(:has(.field-head h2))"));
  // The end of a drag that selects the question's words is a click too.
  if (getSelection()?.isCollapsed) field?.querySelector<HTMLElement>("[aria-required]")?.focus();
}

/** Gives a card the focus, and its keyboard the keys that are meant for it. Returns a function that undoes this. */
export function connectFocus(card: HTMLElement, liveCard: LiveCard): () => void {
  const { keyboard } = liveCard;
  keyboard.shownAt = performance.now();
  const listening = new AbortController();
  const options = { signal: listening.signal };
  // When a control elsewhere in the window disappears, the focus falls to the body, and the keys are not the card's.
  let lastInCard = true;
  const target = () => {
    const { activeElement, body } = document;
    if (activeElement && card.contains(activeElement))
      return activeElement.closest("dialog") ? undefined : activeElement;
    return activeElement === body && lastInCard ? card : undefined;
  };
  const follow = (event: Event) => {
    const element = event.target as Element;
    if (event.type === "focusin" || card.contains(element)) lastInCard = card.contains(element);
    keyboard.focused.value = target();
  };
  const onKey = (event: KeyboardEvent) => {
    const focused = target();
    if (focused && !event.defaultPrevented) keyboard.handle(event, focused);
  };
  document.addEventListener("focusin", follow, options);
  document.addEventListener("click", follow, options);
  card.addEventListener("click", (event) => focusLabelledBox(card, event), options);
  document.body.addEventListener("keydown", onKey, options);
  window.addEventListener("pagehide", () => saveCaret(card, liveCard), options);

  if (!isTextField(document.activeElement)) focusStart(card, liveCard);
  keyboard.focused.value = target();
  return () => {
    saveCaret(card, liveCard);
    listening.abort();
  };
}

/** A control loses the focus while it is disabled. This gives it back, or to the card if the control has gone. */
export function recoverFocus(card: HTMLElement, { keyboard }: LiveCard): void {
  const last = keyboard.focused.peek();
  if (!last || document.activeElement !== document.body) return;
  const next = last.isConnected ? last : card.querySelector(".scroll[tabindex]");
  (next as HTMLElement | null)?.focus({ preventScroll: true });
}
