import { useLayoutEffect, useRef } from "preact/hooks";
import type { Option } from "../../../server/protocol/picks.ts";
import { IconButton } from "../buttons.tsx";
import { useIsNear } from "../gradually.ts";
import { useLiveCard } from "../hooks.ts";
import { onDemand } from "../on-demand.tsx";
import { Inline, Markdown } from "../text.tsx";
import type { RowPreview } from "./option-row.tsx";
import { hasPreview, type Row } from "./rows.ts";
import "./preview.css";

const MockupSpace = () => <div class="mockup-space" />;
const Mockup = onDemand(async () => (await import("../pictures/mockup.tsx")).Mockup, MockupSpace);

/** An option's mock-up and its Markdown preview. */
export function Preview({ option }: { option: Option }) {
  const address = useLiveCard().mockupAddress(option.preview_html);
  return (
    <>
      {address && <Mockup key={address} address={address} label={option.label} />}
      <Markdown source={option.preview} />
    </>
  );
}

/** For comparing a long list, where drawing every preview at once would freeze the page. */
function PreviewWhenNear({ option }: { option: Option }) {
  const space = useRef<HTMLDivElement>(null);
  const isNear = useIsNear(space);
  return isNear.value ? <Preview option={option} /> : <div ref={space} class="mockup-space" />;
}

interface RowPreviewProps {
  row: Row;
  preview: RowPreview;
}

export function PreviewButton({
  row,
  preview,
  active,
  onClick,
}: RowPreviewProps & { active: boolean; onClick(): void }) {
  if (preview === "shown" || preview === "when-near") return null;
  return (
    <IconButton
      icon="eye"
      class="icon-button show-preview"
      label={`Preview ${row.label}`}
      title="Preview"
      aria-pressed={preview !== "closed"}
      tabIndex={active && preview !== "in-pane" ? 0 : -1}
      onClick={onClick}
    />
  );
}

export function RowPreviewBody({ row, preview }: RowPreviewProps) {
  if (preview === "closed" || preview === "in-pane") return null;
  return (
    <div class="option-more option-preview">
      {preview === "when-near" ? <PreviewWhenNear option={row} /> : <Preview option={row} />}
    </div>
  );
}

export function PreviewPane({ row, picked }: { row?: Row; picked: boolean }) {
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => pane.current?.scrollTo(0, 0), [row]);
  // A pane that shrank would shorten a page that is scrolled to its end, and so move the rows.
  if (pane.current?.closest(".scroll")?.scrollTop) pane.current.style.minHeight = `${pane.current.offsetHeight}px`;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
    <div ref={pane} class="preview framed" tabIndex={0}>
      {row && (
        <p class="preview-title">
          <bdi>
            <Inline text={row.label} />
          </bdi>{" "}
          {picked && <span class="chip">Picked</span>}
        </p>
      )}
      {row && hasPreview(row) ? <Preview option={row} /> : <p class="note">No preview.</p>}
    </div>
  );
}
