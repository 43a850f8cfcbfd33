import { useMemo, useRef } from "preact/hooks";
import { Icon } from "../icon.tsx";
import type { RowPreview } from "./option-row.tsx";
import { Picker, type PickerProps, type Previews } from "./picker.tsx";
import * as parts from "./preview.tsx";
import { useOpenRows, usePreviewLayout, useRestingRow } from "./preview-layout.ts";
import { type Row, rowsOf } from "./rows.ts";

const COMPARED_AT_ONCE = 12;
/** Pixels of a preview that show that it has opened. */
const VISIBLE_START = 80;

/** A list whose options may have previews: in a pane, in their rows, or side by side. */
export function PickerWithPreviews(props: PickerProps) {
  const { picker, value } = props;
  const root = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => rowsOf(picker), [picker]);
  const { mode, count, allPictures, toggleCompare } = usePreviewLayout(root, rows);
  const resting = useRestingRow();
  const openRows = useOpenRows(value.picked.slice(0, 1));
  const hasPane = mode === "beside" || mode === "below";

  function stateOf(row: Row, inPane: Row | undefined): RowPreview {
    if (mode === "comparing") return rows.length > COMPARED_AT_ONCE ? "when-near" : "shown";
    if (mode === "in-row") return openRows.indices.includes(row.index) ? "open" : "closed";
    return row === inPane && hasPane ? "in-pane" : "closed";
  }

  function reveal(input: Element | null): void {
    const holder = mode === "below" ? root.current : input?.closest(".option");
    const preview = holder?.querySelector(".preview, .option-preview");
    const fold = preview?.closest(".scroll")?.getBoundingClientRect().bottom ?? 0;
    // Where its start already shows, the row stays under the pointer.
    if (preview && preview.getBoundingClientRect().top + VISIBLE_START > Math.min(fold, innerHeight)) {
      (mode === "below" ? preview : holder)?.scrollIntoView({ block: "nearest" });
    }
  }

  const previews: Previews = {
    attributes: {
      ref: root,
      class: `picker has-previews ${mode}`,
      "data-previews": count,
      "data-pictures": allPictures || undefined,
      onPointerMove: mode === "beside" ? resting.onPointerMove : undefined,
      onPointerLeave: resting.forget,
    },
    restingOn: resting.index,
    stateOf,
    parts,
    compareButton: count > 1 && (
      <button type="button" class="button compare row" aria-pressed={mode === "comparing"} onClick={toggleCompare}>
        <Icon name="columns" /> Compare
      </button>
    ),
    pane: (row) => hasPane && <parts.PreviewPane row={row} picked={!!row && value.picked.includes(row.index)} />,
    visit(index, clicked) {
      resting.forget();
      if (mode === "in-row") openRows.show(index, clicked);
    },
    toggle(index, input, visit) {
      if (mode === "in-row" && openRows.indices.includes(index)) return openRows.close(index);
      visit();
      requestAnimationFrame(() => reveal(input));
    },
  };
  return <Picker {...props} previews={mode === "none" ? undefined : previews} />;
}
