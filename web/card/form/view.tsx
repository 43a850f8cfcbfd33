import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { checkForm } from "../../../server/protocol/form/check.ts";
import { fieldStates } from "../../../server/protocol/form/conditions.ts";
import { localDate } from "../../../server/protocol/form/dates.ts";
import { type Entry, lastingName, moveEntries } from "../../../server/protocol/form/entries.ts";
import { type FieldValue, isAssumed, isBlank, type Question } from "../../../server/protocol/form/question.ts";
import type { FormSpec } from "../../../server/protocol/kinds/form.ts";
import { type Action, SKIP } from "../actions.tsx";
import { LinkButton } from "../buttons.tsx";
import { Earlier } from "../earlier.tsx";
import { plural, quoted } from "../format.ts";
import { Comments, Frame } from "../frame.tsx";
import { useInSteps } from "../gradually.ts";
import { useHost, useLiveCard, useWindowEvents } from "../hooks.ts";
import { Remarks } from "../later-parts.tsx";
import { loadListParts } from "../picker/picker.tsx";
import { Markdown } from "../text.tsx";
import { startingEntries } from "./earlier-answers.ts";
import { dateReader, loadDateReader, readAll } from "./entries.ts";
import { Field } from "./field.tsx";
import { answerInWords, secretsLeftOut } from "./in-words.ts";
import { SecretInComment, useSecrets } from "./secrets.tsx";
import "./form.css";

export { unsent } from "./in-words.ts";

/** More options than this, over several questions, would freeze the page and bury the later questions. */
const FOLD_ABOVE = 500;
const FIELDS_A_FRAME = 6;
const NOTHING_SAID = "Give a different answer, or press Confirm to accept the assumption.";

/** With no question, as after the last field, the focus goes to the main button. */
function goToField(question: Question | undefined): void {
  const field = question && document.querySelector(`.field[data-question="${CSS.escape(question.id)}"]`);
  const control = field
    ? field.querySelector<HTMLElement>(".option input[tabindex='0'], [aria-required]")
    : document.querySelector<HTMLElement>(".dock .primary");
  control?.focus({ preventScroll: true });
  field?.scrollIntoView({ block: "nearest" });
}

/** The date where the person sits. It is looked at again before each key or click, since a form can stay open overnight. */
function useToday(): string {
  const today = useSignal(localDate(new Date()));
  useWindowEvents(["keydown", "pointerdown", "input", "focus"], () => {
    today.value = localDate(new Date());
  });
  return today.value;
}

/** What a script said against the last answer. Each message stays at its field until that field changes. */
function useObjections(questions: Question[], values: FieldValue[]): (question: Question) => string | undefined {
  const liveCard = useLiveCard();
  const objections = liveCard.locked.value ? undefined : liveCard.objections.value;
  const refused = useMemo(() => values, [objections]);
  useEffect(() => {
    if (objections) goToField(questions.find(({ id }) => id === objections[0]?.question));
  }, [objections]);
  return (question) => {
    const index = questions.indexOf(question);
    const isUnchanged = JSON.stringify(values[index]) === JSON.stringify(refused[index]);
    return isUnchanged ? objections?.find((each) => each.question === question.id)?.message : undefined;
  };
}

export const loadParts = ({ questions }: FormSpec) => loadListParts(questions);

export const moveDraft = (value: unknown, from: FormSpec, to: FormSpec) =>
  moveEntries(value, from.questions, to.questions);

export function Ask() {
  const host = useHost();
  const liveCard = useLiveCard();
  const { title, description, final_reply, questions } = liveCard.content.spec as FormSpec;
  const starting = useMemo(() => startingEntries(questions, liveCard.content.earlier), [questions]);
  // A field that was left as it started is null in the draft, so that it cannot pass for the person's own words.
  const drafted = questions.map((_question, index) => (liveCard.draft.value as Entry[] | undefined)?.[index] ?? null);
  const secrets = useSecrets(questions);
  const entries = questions.map(({ id, type }, index) =>
    type === "secret" ? { text: secrets.get(id) } : (drafted[index] ?? starting[index] ?? {}),
  );
  /** The fields whose faults are shown: those the person has left, and all of them after a try at sending. */
  const checked = useSignal<number[]>([]);
  const today = useToday();
  const optionCount = questions.reduce((sum, { options = [] }) => sum + options.length, 0);
  const startsFolded = questions.length > 1 && optionCount > FOLD_ABOVE;
  const hasDates = questions.some(({ type }) => type === "date");

  useLayoutEffect(() => {
    if (hasDates) loadDateReader().catch(host.reportFault);
  }, []);

  const readings = readAll(questions, entries, today);
  const states = fieldStates(questions, { values: readings.map(({ value }) => value), today });
  const values = states.map(({ value }) => value);
  const shown = questions.filter((_question, index) => states[index]?.isShown);
  const drawn = useInSteps(shown, startsFolded ? FIELDS_A_FRAME : Infinity);
  const faultsOf = (confirm: boolean) =>
    checkForm(questions, { values, confirm, today }).map((fault, index) =>
      states[index]?.isShown ? (readings[index]?.fault ?? fault) : undefined,
    );
  const typedSecrets = questions.filter(({ id }) => secrets.get(id) !== "");
  const objectionTo = useObjections(questions, values);

  function change(question: Question, entry: Entry): void {
    if (question.type === "secret") secrets.set(question.id, entry.text ?? "");
    else liveCard.change({ value: drafted.with(questions.indexOf(question), entry) });
  }

  function action(label: string, confirm: boolean): Action {
    const answer = { values, confirm, today };
    const first = faultsOf(confirm).findIndex(Boolean);
    const unread = !dateReader.value && questions.some(({ type }, index) => type === "date" && entries[index]?.text);
    const { says, caution } = answerInWords(questions, answer);
    const cautions = [caution, secretsLeftOut(typedSecrets.filter((question) => !shown.includes(question)))];
    const ready = { label, answer, says, disabled: unread, caution: cautions.filter(Boolean).join(" ") || undefined };
    if (first < 0) return ready;
    const onFault = () => {
      checked.value = questions.map((_question, index) => index);
      goToField(questions[first]);
    };
    const why = entries[first]?.text ? "needs another look" : "is still open";
    return { ...ready, fault: `${quoted(questions[first]?.question ?? "", 40)} ${why}.`, onFault };
  }

  const faults = faultsOf(false);
  const left = faults.filter(Boolean).length;
  const assumed = shown.filter(isAssumed).length;
  const standing = states.filter(({ isShown, question, value }) => isShown && isAssumed(question) && isBlank(value));
  const hasExtras = liveCard.draft.comments.trim() !== "" || liveCard.draft.files.length > 0;
  const onlyConfirms = standing.length > 0 && values.every(isBlank) && !hasExtras;
  const submit = action("Submit", false);
  const confirm = action(standing.length < assumed ? "Confirm the rest" : "Confirm", true);
  const confirmLeads = onlyConfirms && !confirm.fault;
  const progress = left > 0 && (
    <LinkButton
      label={`${left} of ${shown.length} left`}
      onClick={() => goToField(questions[faults.findIndex(Boolean)])}
    />
  );

  return (
    <Frame
      title={title === undefined && questions.length > 1 ? plural(shown.length, "question") : undefined}
      input={<Comments />}
      settings={<SecretInComment />}
      progress={
        questions.length > 1 && (
          <span class="progress">{progress || (questions.some(objectionTo) ? "" : "Ready to send")}</span>
        )
      }
      actions={[
        {
          ...SKIP,
          says: questions.length > 1 ? "no answer to any of these questions" : SKIP.says,
          caution: secretsLeftOut(typedSecrets),
        },
        standing.length > 0 && { ...confirm, primary: confirmLeads, blocksChord: NOTHING_SAID },
        { ...submit, primary: !confirmLeads, fault: submit.fault ?? (onlyConfirms ? NOTHING_SAID : undefined) },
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
      {drawn.map((question, place) => {
        const index = questions.indexOf(question);
        return (
          <Field
            key={question.id}
            {...{ question, today, startsFolded }}
            lastingName={lastingName(question, questions)}
            entry={entries[index] ?? {}}
            reading={readings[index] ?? { value: null }}
            hiddenOptions={states[index]?.hiddenOptions ?? []}
            fault={(checked.value.includes(index) ? faults[index] : undefined) ?? objectionTo(question)}
            alone={title === undefined && questions.length === 1}
            takesFocus={place === 0}
            onChange={(entry) => change(question, entry)}
            isLast={place === shown.length - 1}
            onNext={() => goToField(shown[place + 1])}
            onLeave={() => {
              if (entries[index]?.text) checked.value = [...checked.value, index];
            }}
          />
        );
      })}
    </Frame>
  );
}
