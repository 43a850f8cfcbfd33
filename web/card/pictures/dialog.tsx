import { useSignal } from "@preact/signals";
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "../buttons.tsx";
import type { LiveCard } from "../live-card.ts";
import { Inline } from "../text.tsx";
import { collectPictures, type Picture } from "./collect.ts";
import type { Size } from "./lay-out.ts";
import { Mockup } from "./mockup.tsx";
import { useZoom } from "./zoom.ts";
import "./dialog.css";

const ZOOM_STEP = 1.25;
const PAN_STEP = 80;

function sizeOf(element: Element): Size {
  const side = (name: string) => Number(element.getAttribute(name));
  return { width: side("width"), height: side("height") };
}

/** A copy of a picture or a diagram that the card holds. */
function Copy({ element, width }: { element: Element; width: number }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const copy = document.importNode(element, true);
    copy.removeAttribute("style");
    box.current?.replaceChildren(copy);
  }, [element]);
  return <div ref={box} class={element.matches("svg") ? "diagram" : undefined} style={{ width: `${width}px` }} />;
}

function PictureDialog({ pictures, first, onClose }: { pictures: Picture[]; first: number; onClose(): void }) {
  const [dialog, stage] = [useRef<HTMLDialogElement>(null), useRef<HTMLDivElement>(null)];
  const place = useSignal(first);
  const mockupSize = useSignal<Size>({ width: 1, height: 1 });
  const { key, caption, element } = pictures[place.value] as Picture;
  const size = element ? sizeOf(element) : mockupSize.value;
  const zoom = useZoom(stage, size);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    stage.current?.focus();
  }, []);

  const step = (by: number) => {
    place.value = (place.value + by + pictures.length) % pictures.length;
  };
  const zoomIn = () => zoom.by(ZOOM_STEP);
  const zoomOut = () => zoom.by(1 / ZOOM_STEP);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const sideways = (by: number) => () => (event.shiftKey ? stage.current?.scrollBy(by * PAN_STEP, 0) : step(by));
    const keys: Record<string, () => void> = {
      ArrowLeft: sideways(-1),
      ArrowRight: sideways(1),
      "+": zoomIn,
      "=": zoomIn,
      "-": zoomOut,
      "0": zoom.toggleFit,
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]?.();
  }

  const onSize = (measured: Size) => {
    mockupSize.value = measured;
  };
  return (
    <dialog ref={dialog} class="viewer" aria-label="Picture" {...{ onClose, onKeyDown }}>
      <div class="viewer-bar row wraps">
        <p role="status">
          <bdi>
            <Inline text={caption} />
          </bdi>{" "}
          {pictures.length > 1 && <span class="note">{`${place.value + 1} of ${pictures.length}`}</span>}
        </p>
        {pictures.length > 1 && (
          <>
            <IconButton icon="back" label="Previous picture" onClick={() => step(-1)} />
            <IconButton icon="forward" label="Next picture" onClick={() => step(1)} />
          </>
        )}
        <IconButton icon="dash" label="Zoom out" onClick={zoomOut} />
        <span class="note">{Math.round(zoom.scale * 100)}%</span>
        <IconButton icon="plus" label="Zoom in" onClick={zoomIn} />
        <Button label={zoom.fits ? "Full size" : "Fit"} onClick={zoom.toggleFit} />
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard. */}
      <div ref={stage} class="viewer-stage" tabIndex={0} {...zoom.handlers}>
        {element ? (
          <Copy element={element} width={size.width * zoom.scale} />
        ) : (
          <Mockup key={key} address={key} label={caption} scale={zoom.scale} onSize={onSize} />
        )}
      </div>
      <p class="viewer-keys note">
        <kbd>←→</kbd> other pictures <kbd>+ −</kbd> zoom <kbd>0</kbd> fit <kbd>↑↓</kbd> <kbd>Shift ←→</kbd> pan{" "}
        <kbd>Esc</kbd> close
      </p>
    </dialog>
  );
}

/** The dialog stands outside the card, so that none of its keys can pick or send. */
export function openPicture(button: HTMLElement, liveCard?: LiveCard): void {
  if (document.querySelector(".viewer")) return;
  const pictures = collectPictures(button.closest(".card, .files") ?? document.body, liveCard);
  const first = pictures.findIndex(({ key }) => key === button.dataset.picture);
  if (first < 0) return;
  const container = document.body.appendChild(document.createElement("div"));
  const onClose = () => {
    render(null, container);
    container.remove();
    button.focus({ preventScroll: true });
  };
  render(<PictureDialog {...{ pictures, first, onClose }} />, container);
}
