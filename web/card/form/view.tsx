import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { localDate } from "../../../server/protocol/checks/dates.ts";
import { checkForm, isAssumed, isBlank, type Question } from "../../../server/protocol/checks/fields.ts";
import type { FormSpec } from "../../../server/protocol/kinds/form.ts";
import { Earlier } from "../earlier.tsx";
import { MODIFIER } from "../format.ts";
import { Action, Comments, Frame } from "../frame.tsx";
import { useSession } from "../hooks.ts";
import { useHost } from "../host.ts";
import { Remarks } from "../picker/thread.tsx";
import { Markdown } from "../text.tsx";
import { type Entry, loadDateReader, read, startingEntries } from "./entries.ts";
import { Field } from "./field.tsx";
import "./form.css";

function goToField(index: number): void {
  const field = document.querySelectorAll(".field")[index];
  field?.querySelector<HTMLElement>(".option input[tabindex='0'], [aria-required]")?.focus({ preventScroll: true });
  field?.scrollIntoView({ block: "nearest" });
}

export function Ask() {
  const session = useSession();
  const { reportFault } = useHost();
  const { title, description, final_reply, questions } = session.content.spec as FormSpec;
  const starting = useMemo(() => startingEntries(questions, session.content.earlier), [questions]);
  const entries = (session.draft.value as Entry[] | undefined) ?? starting;
  /** The fields whose faults are shown: those the person has left, and all of them after a try at sending. */
  const judged = useSignal<number[]>([]);
  const today = localDate(new Date());
  const hasDates = questions.some(({ type }) => type === "date");

  function examine(confirm: boolean) {
    const readings = questions.map((question, index) => read(question, entries[index] ?? {}, today));
    const answer = { values: readings.map(({ value }) => value), confirm, today };
    const faults = checkForm(questions, answer).map((fault, index) => readings[index]?.fault ?? fault);
    return { readings, answer, faults };
  }

  async function submit(confirm: boolean): Promise<void> {
    if (hasDates) await loadDateReader();
    const { answer, faults } = examine(confirm);
    const first = faults.findIndex(Boolean);
    const saysNothing =
      answer.values.every(isBlank) && !session.draft.comments.trim() && session.draft.files.length === 0;
    if (first >= 0) {
      judged.value = questions.map((_question, index) => index);
      goToField(first);
    } else if (saysNothing && !confirm && questions.some(isAssumed)) {
      session.error.value = "Give a different answer, or press Confirm to accept the assumption.";
    } else await session.send(answer);
  }

  useLayoutEffect(() => {
    if (hasDates) loadDateReader().catch(reportFault);
  }, []);

  const { readings, faults } = examine(false);
  const left = faults.filter(Boolean).length;
  const assumed = readings.filter((_reading, index) => isAssumed(questions[index] as Question));
  const standing = assumed.filter(({ value }) => isBlank(value)).length;
  const untouched = readings.every(({ value }) => isBlank(value));
  const send = (confirm: boolean) => () => submit(confirm).catch(reportFault);
  const progress = left > 0 && (
    <button type="button" class="link" onClick={() => goToField(faults.findIndex(Boolean))}>
      {left} of {questions.length} left
    </button>
  );

  return (
    <Frame
      title={title === undefined && questions.length > 1 ? `${questions.length} questions` : undefined}
      onSend={send(false)}
      hints={[
        ["Tab", "next"],
        [`${MODIFIER} Enter`, "send"],
      ]}
      note={questions.length > 1 && !untouched && "Skip is for the whole form, and sends none of these answers."}
      input={<Comments />}
      progress={questions.length > 1 && <span class="progress">{progress || "Ready to send"}</span>}
      actions={
        <>
          <Action label="Skip" onClick={() => session.send({ skip: true })} />
          {standing > 0 && (
            <Action
              label={standing < assumed.length ? "Confirm the rest" : "Confirm"}
              primary={untouched}
              onClick={send(true)}
            />
          )}
          <Action label="Submit" primary={standing === 0 || !untouched} onClick={send(false)} />
        </>
      }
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
          fault={judged.value.includes(index) ? faults[index] : undefined}
          alone={title === undefined && questions.length === 1}
          takesFocus={index === 0}
          onChange={(entry) => session.change({ value: entries.with(index, entry) })}
          onSubmit={send(false)}
          onNext={() => goToField(index + 1)}
          onLeave={() => {
            if (entries[index]?.text) judged.value = [...judged.value, index];
          }}
        />
      ))}
    </Frame>
  );
}
