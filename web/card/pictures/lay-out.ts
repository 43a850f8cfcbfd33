// Sizes a mock-up's frame so that all of the mock-up shows, since nothing in the frame can be scrolled.

export interface Size {
  width: number;
  height: number;
}

/** The window that a whole page is laid out for: wide enough for its desktop layout, and no wider. */
export const PAGE: Size = { width: 1024, height: 640 };
/** Running text could be laid out in one endless line. */
const WIDEST_TEXT = 800;
const LARGEST = 30_000;

/** What a length in `vh` or in percent would make grow with the frame. */
const VERTICAL_LENGTHS = `height min-height max-height top margin-top margin-bottom padding-top padding-bottom row-gap
  grid-template-rows font-size`.split(/\s+/);

const AXES = [
  { overflow: "overflow-x", side: "width", whole: "scrollWidth", shown: "clientWidth" },
  { overflow: "overflow-y", side: "height", whole: "scrollHeight", shown: "clientHeight" },
] as const;

/** The styles that elements were written with, to start from when the room changes. */
const writtenStyles = new WeakMap<HTMLElement, string>();

function override(element: HTMLElement, property: string, value: string): void {
  if (!writtenStyles.has(element)) writtenStyles.set(element, element.getAttribute("style") ?? "");
  element.style.setProperty(property, value, "important");
  element.style.setProperty("transition", "none", "important");
}

function undoOverrides(elements: HTMLElement[]): void {
  for (const element of elements) {
    const written = writtenStyles.get(element);
    if (written !== undefined) element.style.cssText = written;
  }
}

/** The element and those around it, but for the root. */
function boxesAround(element: HTMLElement): HTMLElement[] {
  return element.parentElement ? [element, ...boxesAround(element.parentElement)] : [];
}

const isFixed = (element: HTMLElement) => getComputedStyle(element).position === "fixed";

/** Such an element, a sidebar or a dialog for example, adds nothing to the size of the page, and needs a whole window. */
function isPlacedInWindow(element: HTMLElement): boolean {
  if (element.getClientRects().length === 0) return false;
  const { body } = element.ownerDocument;
  if (isFixed(element)) return true;
  const isOutsideBoxes = element.offsetParent === body && getComputedStyle(body).position === "static";
  return isOutsideBoxes && getComputedStyle(element).position === "absolute";
}

/** In a frame as narrow as its content, a page with such rules would show its layout for phones. */
function hasRulesForWidths(html: HTMLElement): boolean {
  return [...html.querySelectorAll("style")].some(({ textContent }) => /@media[^{@]*width/.test(textContent));
}

/** Makes each pane that scrolls as large as what it holds. The boxes around it grow by as much, to squeeze nothing. */
function unrollPanes(elements: HTMLElement[]): void {
  for (const { overflow, side, whole, shown } of AXES) {
    for (const pane of [...elements].reverse()) {
      if (!/auto|scroll/.test(getComputedStyle(pane).getPropertyValue(overflow))) continue;
      const hidden = pane[whole] - pane[shown];
      if (hidden <= 1) continue;
      const sizes = boxesAround(pane).map((box) => ({ box, size: Number.parseFloat(getComputedStyle(box)[side]) }));
      for (const { box, size } of sizes) override(box, `min-${side}`, `${size + hidden}px`);
      // A fixed pane is as large as the window allows, so the window has to grow too.
      const html = pane.ownerDocument.documentElement;
      if (boxesAround(pane).some(isFixed))
        override(html, `min-${side}`, `${Math.max(html[shown] + hidden, html[whole])}px`);
    }
  }
}

/** Keeps the page as it is laid out while its frame grows. Only what is fixed to the window follows the frame. */
function holdLayout(elements: HTMLElement[], growFrame: () => void): void {
  const held = elements.filter((element) => !isFixed(element));
  const measure = () =>
    held.map((element) => {
      const style = getComputedStyle(element);
      return VERTICAL_LENGTHS.map((property) => style.getPropertyValue(property));
    });
  const before = measure();
  growFrame();
  const after = measure();
  held.forEach((element, index) => {
    VERTICAL_LENGTHS.forEach((property, place) => {
      const length = before[index]?.[place];
      if (length && length !== after[index]?.[place]) override(element, property, length);
    });
  });
}

/** Lays a mock-up out at the size that it seems to be made for, and at least this wide. */
export function layOut(frame: HTMLIFrameElement, leastWidth: number): Size {
  const html = frame.contentDocument?.documentElement;
  if (!html) return PAGE;
  const sizeAt = (width: number, height: number): Size => {
    Object.assign(frame.style, { width: `${width}px`, height: `${height}px` });
    // Reading the frame's own size makes the browser resize what is in it.
    frame.offsetWidth;
    return { width: Math.min(html.scrollWidth, LARGEST), height: Math.min(html.scrollHeight, LARGEST) };
  };
  const elements = [html, ...html.querySelectorAll<HTMLElement>("body, body *")];
  undoOverrides(elements);
  html.style.overflow = "hidden";
  const flatHeight = sizeAt(PAGE.width, 1).height;
  const boxHeight = html.offsetHeight;
  sizeAt(PAGE.width, PAGE.height);
  const fillsWindow = flatHeight <= 1 || html.offsetHeight !== boxHeight || elements.some(isPlacedInWindow);

  const ownWidth = html.style.width;
  html.style.width = "max-content";
  const isWholePage = fillsWindow || hasRulesForWidths(html);
  const wanted = Math.max(isWholePage ? PAGE.width : Math.min(html.offsetWidth, WIDEST_TEXT), leastWidth);
  html.style.width = ownWidth;
  const leastHeight = fillsWindow ? PAGE.height : 1;
  const ownSize = sizeAt(wanted, leastHeight);
  sizeAt(ownSize.width, leastHeight);
  unrollPanes(elements);
  const { width } = sizeAt(ownSize.width, leastHeight);
  const { height } = sizeAt(width, leastHeight);
  if (sizeAt(width, height).height <= height) return { width, height };

  // The page grows with its frame, so no height would hold all of it. Its lengths are frozen instead.
  const whole = { width, height: sizeAt(width, PAGE.height).height };
  holdLayout(elements, () => sizeAt(whole.width, whole.height));
  return whole;
}
