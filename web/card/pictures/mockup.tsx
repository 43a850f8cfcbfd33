import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./mockup.css";

export interface Size {
  width: number;
  height: number;
}

/** The window that a whole page is laid out for: wide enough for its desktop layout, and no wider. */
const PAGE: Size = { width: 1024, height: 640 };
/** Running text could be laid out in one endless line. */
const WIDEST_TEXT = 800;
const LARGEST = 8000;

/** Lays a mock-up out at the size that it seems to be made for, and at least this wide. */
function layOut(frame: HTMLIFrameElement, leastWidth: number): Size {
  const html = frame.contentDocument?.documentElement;
  if (!html) return PAGE;
  const sizeAt = (width: number, height: number): Size => {
    Object.assign(frame.style, { width: `${width}px`, height: `${height}px` });
    // Reading the frame's own size makes the browser resize what is in it.
    frame.offsetWidth;
    return { width: html.scrollWidth, height: html.scrollHeight };
  };
  html.style.overflow = "hidden";
  const flatHeight = sizeAt(PAGE.width, 1).height;
  const boxHeight = html.offsetHeight;
  sizeAt(PAGE.width, PAGE.height);
  const fillsWindow = flatHeight <= 1 || html.offsetHeight !== boxHeight;

  const ownWidth = html.style.width;
  html.style.width = "max-content";
  const wanted = fillsWindow ? PAGE.width : Math.min(html.offsetWidth, WIDEST_TEXT);
  html.style.width = ownWidth;
  const leastHeight = fillsWindow ? PAGE.height : 1;
  const width = Math.min(sizeAt(Math.max(wanted, leastWidth), leastHeight).width, LARGEST);
  const height = Math.min(sizeAt(width, leastHeight).height, LARGEST);
  sizeAt(width, height);
  return { width, height };
}

interface MockupProps {
  address: string;
  label: string;
  /** Without it, the mock-up fills the width that it is given, and is scaled down if it needs more. */
  scale?: number;
  onSize?(size: Size): void;
}

/** An option's `preview_html`. It is there to be looked at, so it takes no click and no focus. */
export function Mockup({ address, label, scale, onSize }: MockupProps) {
  const [box, frame] = [useRef<HTMLDivElement>(null), useRef<HTMLIFrameElement>(null)];
  const room = useSignal(0);
  const size = useSignal<Size | undefined>(undefined);
  const words = useSignal("");

  function measure(): void {
    const element = frame.current;
    if (!element || element.contentDocument?.URL === "about:blank") return;
    room.value = box.current?.clientWidth ?? 0;
    size.value = layOut(element, scale === undefined ? room.value : 0);
    // biome-ignore lint/performance/useDomNodeTextContent: textContent would hold the styles too.
    words.value = element.contentDocument?.body?.innerText ?? "";
    onSize?.(size.value);
  }

  useLayoutEffect(() => {
    if (scale !== undefined) return;
    const observer = new ResizeObserver(() => box.current?.clientWidth === room.value || measure());
    observer.observe(box.current as Element);
    return () => observer.disconnect();
  }, []);

  const { width, height } = size.value ?? PAGE;
  const factor = scale ?? room.value / width;
  return (
    <div ref={box} class="mockup" style={{ aspectRatio: `${width} / ${height}`, width: scale && `${width * scale}px` }}>
      <iframe
        ref={frame}
        src={address}
        title={`Mock-up of ${label}`}
        sandbox="allow-same-origin"
        inert
        tabIndex={-1}
        style={{ scale: String(factor) }}
        onLoad={measure}
      />
      {scale === undefined ? (
        <button type="button" class="picture" data-picture={address} aria-label="Enlarge mock-up" />
      ) : null}
      <p class="mockup-words">{words.value}</p>
    </div>
  );
}
