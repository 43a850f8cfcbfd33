import { useId, useMemo } from "preact/hooks";
import { resolveDate, spellDate } from "../../../server/protocol/form/dates.ts";
import { isAssumed, type Question, questionPicker } from "../../../server/protocol/form/question.ts";
import { NO_PICKS } from "../../../server/protocol/pick-draft.ts";
import { LinkButton } from "../buttons.tsx";
import { useLiveCard } from "../hooks.ts";
import { PickerWithPreviews } from "../picker/with-previews.tsx";
import { Inline, Markdown } from "../text.tsx";
import { type FieldProps, TypedField } from "./typed-field.tsx";

const UNITS: Partial<Record<Question["type"], string>> = {
  text: " characters",
  secret: " characters",
  multi_choice: " picks",
};

function boundsNote({ type, min, max }: Question, today: string): string | undefined {
  if (type === "choice" || type === "yes_no" || (min === undefined && max === undefined)) return undefined;
  const shown = (bound: string | number) => (type === "date" ? spellDate(resolveDate(String(bound), today)) : bound);
  const unit = UNITS[type] ?? "";
  if (min !== undefined && max !== undefined) return `${shown(min)} to ${shown(max)}${unit}`;
  if (min !== undefined) return `${type === "date" ? "From" : "At least"} ${shown(min)}${unit}`;
  return `Up to ${shown(max ?? "")}${unit}`;
}

function Assumption({ question }: { question: Question }) {
  const { assumption, held_tool } = question;
  if (assumption === undefined) return null;
  return (
    <p class={held_tool ? "assumption warning" : "assumption"} dir="auto">
      {held_tool && (
        <span>
          This cannot be undone, so <code>{held_tool}</code> is on hold until you answer.
        </span>
      )}
      <span>
        {isAssumed(question) ? "Going with " : "If you skip: "}
        <b>
          <Inline text={assumption} />
        </b>
      </span>
    </p>
  );
}

type Props = Omit<FieldProps, "describedBy" | "invalid"> & {
  /** The question is the card's title, so it is not repeated. */
  alone: boolean;
  /** Finds the field again after a reload, or in a form that replaces this one. */
  lastingName: string;
  fault?: string;
  hiddenOptions: number[];
  startsFolded: boolean;
  onLeave(): void;
  isLast: boolean;
};

export function Field({ alone, lastingName, fault, hiddenOptions, startsFolded, isLast, onLeave, ...props }: Props) {
  const { question, entry, onChange } = props;
  const id = useId();
  const locked = useLiveCard().locked.value;
  const picker = useMemo(() => questionPicker(question, hiddenOptions), [question, hiddenOptions.join()]);
  const picks = entry.picks ?? NO_PICKS;
  const isList = picker.options.length > 0;
  const notes = [
    !question.required && !isAssumed(question) && "Optional",
    boundsNote(question, props.today),
    question.type === "secret" && "Not saved as a draft",
  ];
  const describedBy = `${id}-note ${id}-fault`;

  function clear({ currentTarget }: { currentTarget: Element }): void {
    // The button is about to go, and would drop the focus.
    currentTarget.closest(".field")?.querySelector<HTMLElement>(".option input[tabindex='0']")?.focus();
    onChange({ picks: { ...picks, picked: [] } });
  }

  return (
    <div
      class={question.type === "yes_no" && !question.options ? "field yes_no" : "field"}
      data-question={question.id}
      data-part={lastingName}
      data-type={question.type}
      onFocusOut={isList ? undefined : onLeave}
    >
      <div class="field-head row wraps">
        {question.header && <span class="chip">{question.header}</span>}
        {!alone && (
          <h2 dir="auto">
            <Inline text={question.question} />
          </h2>
        )}
        <span class="note" id={`${id}-note`}>
          {notes.filter(Boolean).join(" · ")}
        </span>
        {!question.required && picks.picked.length > 0 && !locked && <LinkButton label="Clear" onClick={clear} />}
      </div>
      <Markdown source={question.description} />
      <Assumption question={question} />
      {isList ? (
        <PickerWithPreviews
          {...{ picker, alone, describedBy, startsFolded }}
          onNext={isLast ? undefined : props.onNext}
          value={picks}
          label={question.question}
          question={question.id}
          explainable={question.type !== "yes_no"}
          takesFocus={props.takesFocus}
          onChange={(next) => onChange({ picks: next })}
        />
      ) : (
        <TypedField {...props} describedBy={describedBy} invalid={fault !== undefined} />
      )}
      <p class="error" id={`${id}-fault`} aria-live="polite">
        {fault}
      </p>
    </div>
  );
}
