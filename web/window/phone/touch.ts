import "./touch.css";

/** Less than this is a toolbar sliding away, not a keyboard. */
const LEAST_KEYBOARD = 100;

/** An on-screen keyboard covers the page without making it shorter, so the page is fitted to what is left in view. */
function fitAboveKeyboard(view: VisualViewport): void {
  const root = document.documentElement;
  // Zooming in shrinks the view too.
  const height = view.height * view.scale;
  const covered = root.clientHeight - height > LEAST_KEYBOARD;
  root.classList.toggle("above-keyboard", covered);
  root.style.setProperty("--view-height", `${height}px`);
  root.style.setProperty("--view-top", `${view.scale > 1 ? 0 : view.offsetTop}px`);
}

/** Not :focus-within, since iOS gives a tapped button no focus, and Send would vanish under the finger. */
function markWhatIsTyped(): void {
  const field = document.activeElement;
  if (!field?.matches("input, textarea")) return;
  const { classList } = document.documentElement;
  classList.toggle("typing-message", field.closest(".composer") !== null);
  classList.toggle("typing-note", field.closest(".note-writing") !== null);
}

export function startTouch(): void {
  const view = window.visualViewport;
  // On a slow link, the keyboard may be up before this code arrives.
  markWhatIsTyped();
  if (view) fitAboveKeyboard(view);

  document.addEventListener("focusin", markWhatIsTyped);
  view?.addEventListener("scroll", () => fitAboveKeyboard(view));
  view?.addEventListener("resize", () => {
    fitAboveKeyboard(view);
    if (view.scale === 1 && document.activeElement?.matches("input, textarea")) {
      document.activeElement.scrollIntoView({ block: "nearest" });
    }
  });
}
