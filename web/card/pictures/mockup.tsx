import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { layOut, PAGE, type Size } from "./lay-out.ts";
import "./mockup.css";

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
      {scale === undefined && (
        <button type="button" class="picture" data-picture={address} aria-label="Enlarge mock-up" />
      )}
      <p class="mockup-words">{words.value}</p>
    </div>
  );
}
