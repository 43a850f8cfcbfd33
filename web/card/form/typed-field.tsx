import { useId, useRef } from "preact/hooks";
import { resolveDate, spellDate } from "../../../server/protocol/form/dates.ts";
import type { Entry } from "../../../server/protocol/form/entries.ts";
import type { Question } from "../../../server/protocol/form/question.ts";
import type { Reading } from "../../../server/protocol/form/typed.ts";
import { Button, IconButton } from "../buttons.tsx";
import { useLiveCard, useReadOnly } from "../hooks.ts";
import { useKeyScope } from "../keyboard.ts";
import { TextBox } from "../text.tsx";
import { SecretBox } from "./secrets.tsx";

export interface FieldProps {
  question: Question;
  entry: Entry;
  reading: Reading;
  today: string;
  invalid: boolean;
  describedBy: string;
  takesFocus: boolean;
  onChange(entry: Entry): void;
  onNext(): void;
}

/** With no grouping marks, which are what was unclear. */
const spelled = (value: string | number) => (typeof value === "number" ? String(value) : spellDate(value));

function Calendar({ question, reading, today, onChange }: FieldProps) {
  const native = useRef<HTMLInputElement>(null);
  const [min, max] = [question.min, question.max].map((bound) =>
    bound ? resolveDate(String(bound), today) : undefined,
  );
  return (
    <span class="calendar">
      <IconButton
        icon="calendar"
        label="Open calendar"
        disabled={useLiveCard().locked.value}
        onClick={() => native.current?.showPicker()}
      />
      <input
        ref={native}
        type="date"
        tabIndex={-1}
        aria-hidden="true"
        {...{ min, max }}
        value={typeof reading.value === "string" ? reading.value : ""}
        onChange={(event) => onChange({ text: event.currentTarget.value })}
      />
    </span>
  );
}

/** Text, a number or a date. The last two show how they were read before anything is sent. */
export function TypedField(props: FieldProps) {
  const { question, entry, reading, onChange } = props;
  const { value, candidates } = reading;
  const locked = useLiveCard().locked.value;
  const text = entry.text ?? "";
  const id = useId();
  // A text field is one line until Shift+Enter or a paste gives it a second.
  const isOneLine = question.type === "secret" || !text.includes("\n");
  useKeyScope({
    bindings: (focused) =>
      focused.id === id &&
      isOneLine && [
        { keys: ["Enter"], hint: ["Enter", "next"], run: props.onNext },
        question.type === "text" && { keys: ["Shift+Enter"], hint: ["Shift Enter", "new line"] },
      ],
  });
  const shared = {
    id,
    "data-box": "field",
    value: text,
    readOnly: useReadOnly(),
    placeholder: question.placeholder ?? (question.type === "date" ? "e.g. next Friday" : undefined),
    "aria-label": question.question,
    "aria-required": question.required,
    "aria-invalid": props.invalid,
    "aria-describedby": props.describedBy,
    "data-start": props.takesFocus || undefined,
  };
  if (question.type === "text") return <TextBox {...shared} onText={(typed) => onChange({ text: typed })} />;
  if (question.type === "secret") return <SecretBox {...shared} onText={(typed) => onChange({ text: typed })} />;

  const isDate = question.type === "date";
  const understood =
    text.trim() !== "" && (typeof value === "string" || typeof value === "number") ? spelled(value) : "";
  return (
    <div class="typed row wraps">
      <span class="entry">
        <input
          {...shared}
          type="text"
          autocomplete="off"
          inputMode={isDate ? undefined : "decimal"}
          onInput={(event) => onChange({ text: event.currentTarget.value, typedOn: isDate ? props.today : undefined })}
        />
        {isDate && <Calendar {...props} />}
      </span>
      <span class="understood" role="status">
        {candidates ? "Which do you mean?" : understood !== text && understood}
      </span>
      {candidates && (
        <span class="candidates row wraps">
          {candidates.map((candidate) => (
            <Button
              key={candidate}
              label={spelled(candidate)}
              aria-pressed={candidate === value}
              disabled={locked}
              onClick={() => onChange({ ...entry, chosen: candidate })}
            />
          ))}
        </span>
      )}
    </div>
  );
}
