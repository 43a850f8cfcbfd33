import { directionOf } from "../../../server/protocol/direction.ts";
import { OTHER } from "../../../server/protocol/pick-draft.ts";
import type { Explanation } from "../../../server/protocol/records.ts";
import { armed, keyMaySend } from "../arming.ts";
import { Button } from "../buttons.tsx";
import { isSendChord, useLiveCard, useReadOnly } from "../hooks.ts";
import { Thread } from "../later-parts.tsx";
import { Inline, Markdown, TextBox } from "../text.tsx";
import { hasPreview, type Row } from "./rows.ts";

export interface RowActions {
  pick(index: number, on: boolean): void;
  typeOther(text: string): void;
  explain(index: number): void;
  /** The row has the focus. */
  visit(index: number): void;
  togglePreview(index: number): void;
}

/** Where a row's preview is. While comparing it is `shown`, or in a long list drawn `when-near` the screen. */
export type RowPreview = "closed" | "open" | "in-pane" | "shown" | "when-near";

interface OptionRowProps {
  row: Row;
  /** The picker's own id. */
  group: string;
  /** Its question's id in a form. */
  question?: string;
  multiple: boolean;
  checked: boolean;
  /** The row that the keyboard is on: the list's one Tab stop. */
  active: boolean;
  takesFocus: boolean;
  /** The number that picks it. */
  shortcut?: number;
  preview: RowPreview;
  previewParts?: typeof import("./preview.tsx");
  explainable: boolean;
  explanations?: Explanation[];
  otherText?: string;
  actions: RowActions;
}

export const inputId = (group: string, index: number) => `${group}-${index}`;

function ExplainButton({ label, active, onClick }: { label: string; active: boolean; onClick(): void }) {
  const { locked, explaining } = useLiveCard();
  const disabled = locked.value || explaining.value || !armed.value;
  const guardKeys = (event: KeyboardEvent) => {
    const presses = (event.key === "Enter" || event.key === " ") && !isSendChord(event);
    if (presses && !keyMaySend(event)) event.preventDefault();
  };
  return (
    <Button
      label="Explain"
      class="explain note"
      aria-label={`Explain ${label}`}
      tabIndex={active ? 0 : -1}
      onKeyDown={guardKeys}
      {...{ disabled, onClick }}
    />
  );
}

/** A component that reads a signal is redrawn only when its props change, which keeps 1,000 of these quick. */
export function OptionRow(props: OptionRowProps) {
  const { row, group, multiple, checked, active, preview, otherText = "", actions } = props;
  const locked = useLiveCard().locked.value;
  const readOnly = useReadOnly();
  const id = inputId(group, row.index);
  const typesFirst = row.index === OTHER && checked;
  const parts = hasPreview(row) && props.previewParts;
  const described = [row.recommended && `${id}-badge`, row.description && `${id}-about`].filter(Boolean).join(" ");
  return (
    <div class={checked ? "option framed checked" : "option framed"} data-other={row.index === OTHER || undefined}>
      <div class="option-head">
        <label for={id}>
          <input
            id={id}
            name={group}
            type={multiple ? "checkbox" : "radio"}
            value={row.index}
            checked={checked}
            disabled={locked}
            tabIndex={active ? 0 : -1}
            data-box={active && props.question ? "list" : undefined}
            data-start={(props.takesFocus && !typesFirst) || undefined}
            aria-label={row.label}
            aria-describedby={described || undefined}
            // Under a mouse button, opening the row's preview would move the row away from the click.
            onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && actions.visit(row.index)}
            onChange={(event) => actions.pick(row.index, event.currentTarget.checked)}
          />
          <span class="option-label row wraps">
            <span dir={directionOf(row.label)}>
              <Inline text={row.label} />
            </span>
            {row.recommended && (
              <span class="chip good" id={`${id}-badge`}>
                Recommended
              </span>
            )}
          </span>
          {row.description && <Markdown id={`${id}-about`} source={row.description} tabbable={active} />}
        </label>
        <span class="option-side row">
          {parts && (
            <parts.PreviewButton {...{ row, preview, active }} onClick={() => actions.togglePreview(row.index)} />
          )}
          {props.explainable && row.index !== OTHER && (
            <ExplainButton label={row.label} active={active} onClick={() => actions.explain(row.index)} />
          )}
          <span aria-hidden="true">
            <kbd>{props.shortcut}</kbd>
          </span>
        </span>
      </div>
      {row.index === OTHER && (
        <div class="option-more">
          <TextBox
            id={`${id}-text`}
            aria-label="Your answer"
            data-box="other"
            data-start={(props.takesFocus && typesFirst) || undefined}
            placeholder="Type your own answer"
            value={otherText}
            readOnly={readOnly}
            onText={(text) => actions.typeOther(text)}
          />
          {!checked && otherText.trim() !== "" && (
            <p class="note">Kept, but it won’t be sent unless you pick {row.label}.</p>
          )}
        </div>
      )}
      {props.explanations && (
        <div class="option-more">
          <Thread explanations={props.explanations} />
        </div>
      )}
      {parts && <parts.RowPreviewBody {...{ row, preview }} />}
    </div>
  );
}
