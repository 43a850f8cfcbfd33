import { openedByPopask } from "./arrival.ts";

const WIDTH = 680;
const WIDTH_WITH_PREVIEWS = 1020;
const LEAST_HEIGHT = 340;
const SCREEN_MARGIN = 80;
/** A window manager's own idea of the size differs a little from the one asked for. */
const TOLERANCE = 60;

let lastWidth: number | undefined;

function resize(width: number): void {
  const [scroller, content] = [document.querySelector(".scroll"), document.querySelector(".sheet")];
  if (!scroller || !content) return;
  const wanted = window.outerHeight - scroller.clientHeight + content.scrollHeight;
  window.resizeTo(width, Math.min(Math.max(wanted, LEAST_HEIGHT), screen.availHeight - SCREEN_MARGIN));
}

/** Fits an app window to the card in it, unless the person has given it a size of their own. */
export function fitWindow(): void {
  if (!openedByPopask.value || !matchMedia("(display-mode: standalone)").matches) return;
  if (lastWidth !== undefined && Math.abs(window.outerWidth - lastWidth) > TOLERANCE) return;
  const width = Math.min(document.querySelector(".has-previews") ? WIDTH_WITH_PREVIEWS : WIDTH, screen.availWidth);
  lastWidth = width;
  // Text wraps anew at the new width, so the height is taken again.
  if (width !== window.outerWidth)
    window.addEventListener("resize", () => setTimeout(resize, 50, width), { once: true });
  resize(width);
}
