import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { localDate } from "../../../server/protocol/checks/dates.ts";
import { checkForm, isAssumed, isBlank } from "../../../server/protocol/checks/fields.ts";
import type { FormSpec } from "../../../server/protocol/kinds/form.ts";
import { type Action, SKIP } from "../actions.tsx";
import { Earlier } from "../earlier.tsx";
import { quoted } from "../format.ts";
import { Comments, Frame } from "../frame.tsx";
import { useSession } from "../hooks.ts";
import { useHost } from "../host.ts";
import { Remarks } from "../picker/thread.tsx";
import { Markdown } from "../text.tsx";
import { startingEntries } from "./earlier-answers.ts";
import { dateReader, type Entry, loadDateReader, readAll } from "./entries.ts";
import { Field } from "./field.tsx";
import { answerInWords } from "./in-words.ts";
import "./form.css";

export { unsent } from "./in-words.ts";

const NOTHING_SAID = "Give a different answer, or press Confirm to accept the assumption.";

/** Past the last field is the main button. */
function goToField(index: number): void {
  const field = document.querySelectorAll(".field")[index];
  const control = field
    ? field.querySelector<HTMLElement>(".option input[tabindex='0'], [aria-required]")
    : document.querySelector<HTMLElement>(".dock .primary");
  control?.focus({ preventScroll: true });
  field?.scrollIntoView({ block: "nearest" });
}

/** The date where the person sits. It is looked at again before each key or click, since a form can stay open overnight. */
function useToday(): string {
  const today = useSignal(localDate(new Date()));
  useLayoutEffect(() => {
    const listening = new AbortController();
    const update = () => {
      today.value = localDate(new Date());
    };
    for (const type of ["keydown", "pointerdown", "input", "focus"])
      window.addEventListener(type, update, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
  return today.value;
}

export function Ask() {
  const host = useHost();
  const session = useSession();
  const { title, description, final_reply, questions } = session.content.spec as FormSpec;
  const starting = useMemo(() => startingEntries(questions, session.content.earlier), [questions]);
  const entries = (session.draft.value as Entry[] | undefined) ?? starting;
  /** The fields whose faults are shown: those the person has left, and all of them after a try at sending. */
  const checked = useSignal<number[]>([]);
  const today = useToday();
  const hasDates = questions.some(({ type }) => type === "date");

  useLayoutEffect(() => {
    if (hasDates) loadDateReader().catch(host.reportFault);
  }, []);

  const readings = readAll(questions, entries, today);
  const values = readings.map(({ value }) => value);
  const faultsOf = (confirm: boolean) =>
    checkForm(questions, { values, confirm, today }).map((fault, index) => readings[index]?.fault ?? fault);

  function action(label: string, confirm: boolean): Action {
    const answer = { values, confirm, today };
    const first = faultsOf(confirm).findIndex(Boolean);
    const unread = !dateReader.value && questions.some(({ type }, index) => type === "date" && entries[index]?.text);
    const ready = { label, answer, disabled: unread, ...answerInWords(questions, answer) };
    if (first < 0) return ready;
    const onFault = () => {
      checked.value = questions.map((_question, index) => index);
      goToField(first);
    };
    return {
      ...ready,
      fault: `${quoted(questions[first]?.question ?? "", 40)} ${entries[first]?.text ? "needs another look" : "is still open"}.`,
      onFault,
    };
  }

  const faults = faultsOf(false);
  const left = faults.filter(Boolean).length;
  const assumed = questions.filter(isAssumed).length;
  const standing = questions.filter((question, index) => isAssumed(question) && isBlank(values[index] ?? null)).length;
  const hasExtras = session.draft.comments.trim() !== "" || session.draft.files.length > 0;
  const onlyConfirms = standing > 0 && values.every(isBlank) && !hasExtras;
  const submit = action("Submit", false);
  const confirm = action(standing < assumed ? "Confirm the rest" : "Confirm", true);
  const progress = left > 0 && (
    <button type="button" class="link" onClick={() => goToField(faults.findIndex(Boolean))}>
      {left} of {questions.length} left
    </button>
  );

  return (
    <Frame
      title={title === undefined && questions.length > 1 ? `${questions.length} questions` : undefined}
      input={<Comments />}
      progress={questions.length > 1 && <span class="progress">{progress || "Ready to send"}</span>}
      actions={[
        { ...SKIP, says: questions.length > 1 ? "no answer to any of these questions" : SKIP.says },
        standing > 0 && { ...confirm, primary: onlyConfirms, blocksChord: NOTHING_SAID },
        { ...submit, primary: !onlyConfirms, fault: submit.fault ?? (onlyConfirms ? NOTHING_SAID : undefined) },
      ]}
    >
      <Earlier />
      {final_reply && (
        <div class="summary">
          <Markdown source={final_reply} />
        </div>
      )}
      <Markdown source={description} />
      <Remarks />
      {questions.map((question, index) => (
        <Field
          key={question.id}
          {...{ question, today }}
          entry={entries[index] ?? {}}
          reading={readings[index] ?? { value: null }}
          fault={checked.value.includes(index) ? faults[index] : undefined}
          alone={title === undefined && questions.length === 1}
          takesFocus={index === 0}
          onChange={(entry) => session.change({ value: entries.with(index, entry) })}
          isLast={index === questions.length - 1}
          onNext={() => goToField(index + 1)}
          onLeave={() => {
            if (entries[index]?.text) checked.value = [...checked.value, index];
          }}
        />
      ))}
    </Frame>
  );
}
