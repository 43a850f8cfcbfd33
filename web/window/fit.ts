import { readStored, writeStored } from "../transport/storage.ts";
import { openedByPopask } from "./arrival.ts";

const WIDTH = 680;
const WIDTH_WITH_PREVIEWS = 1020;
const WIDTH_WITH_DIFF = 1280;
const WIDTH_PER_COMPARED = 480;
const MOST_COLUMNS = 3;
const LEAST_HEIGHT = 340;
const HEIGHT_WITHOUT_CARD = 560;
const SCREEN_MARGIN = 80;
/** A window manager's own idea of the bounds differs a little from those asked for. */
const TOLERANCE = 8;
/** No event tells of a move, so the bounds are looked at this often. */
const LOOK_EVERY = 500;
/** A change this soon after the page's own is the window manager's doing. */
const SETTLES_WITHIN = 1000;

/** The middle of the window's top edge, which stays put when a card needs another size. */
type Place = [x: number, y: number];
type Size = [width: number, height: number];

const placeNow = (): Place => [screenX + outerWidth / 2, screenY];
const sizeNow = (): Size => [outerWidth, outerHeight];
const differ = (a: Place | Size, b: Place | Size) => Math.hypot(a[0] - b[0], a[1] - b[1]) > TOLERANCE;

let seen: { place: Place; size: Size } | undefined;
let settledAt = 0;

/** Remembers where the person has put the window, and the size that they have given it. */
function noteChanges(): void {
  const [place, size] = [placeNow(), sizeNow()];
  if (document.hidden) return;
  if (seen && performance.now() > settledAt) {
    if (differ(place, seen.place)) writeStored("localStorage", "place", place);
    if (differ(size, seen.size)) writeStored("localStorage", "size", size);
  }
  seen = { place, size };
}

function widthForCard(): number {
  if (document.querySelector(".diff[data-wide]")) return WIDTH_WITH_DIFF;
  const compared = Number(document.querySelector<HTMLElement>(".comparing")?.dataset.previews ?? 0);
  const forColumns = Math.min(compared, MOST_COLUMNS) * WIDTH_PER_COMPARED;
  return document.querySelector(".has-previews") ? Math.max(WIDTH_WITH_PREVIEWS, forColumns) : WIDTH;
}

function heightForCard(): number {
  const [scroller, content] = [document.querySelector(".scroll"), document.querySelector(".sheet")];
  if (!scroller || !content) return HEIGHT_WITHOUT_CARD;
  // In a very low window the page as a whole scrolls, and is taller than the window.
  const overflow = document.documentElement.scrollHeight - innerHeight;
  const wanted = outerHeight + overflow - scroller.clientHeight + content.scrollHeight;
  return Math.min(Math.max(wanted, LEAST_HEIGHT), screen.availHeight - SCREEN_MARGIN);
}

function centreFor(height: number): Place {
  // Only some browsers say where the usable part of the screen starts.
  const { availLeft = 0, availTop = 0 }: Screen & { availLeft?: number; availTop?: number } = screen;
  return [availLeft + screen.availWidth / 2, availTop + (screen.availHeight - height) / 2];
}

function setBounds([width, height]: Size): void {
  const [x, y] = readStored<Place>("localStorage", "place") ?? centreFor(height);
  settledAt = performance.now() + SETTLES_WITHIN;
  // The browser keeps a window on the screen, so it must have its size before it can have its place.
  window.resizeTo(width, height);
  window.moveTo(x - width / 2, y);
}

/** Centres an app window and fits it to the card in it, unless the person has given it a place or size of their own. */
export function fitWindow(): void {
  if (!openedByPopask.value || !matchMedia("(display-mode: standalone)").matches) return;
  if (settledAt === 0) {
    setInterval(noteChanges, LOOK_EVERY);
    window.addEventListener("pagehide", noteChanges);
  }
  noteChanges();
  const ownSize = readStored<Size>("localStorage", "size");
  const width = Math.min(widthForCard(), screen.availWidth);
  // Comparing needs its width, even in a window that the person has made narrow.
  if (ownSize && document.querySelector(".comparing")) ownSize[0] = Math.max(ownSize[0], width);
  const fit = () => setBounds(ownSize ?? [width, heightForCard()]);
  // Text wraps anew at the new width, so the height is taken again.
  if (!ownSize && width !== outerWidth) {
    const signal = AbortSignal.timeout(SETTLES_WITHIN * 3);
    window.addEventListener("resize", () => setTimeout(fit, 50), { once: true, signal });
  }
  fit();
}
