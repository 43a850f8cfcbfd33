import { checkForm, checkValue } from "../../protocol/form/check.ts";
import { fieldStates } from "../../protocol/form/conditions.ts";
import { localDate, spellDate } from "../../protocol/form/dates.ts";
import { readValue } from "../../protocol/form/plain-values.ts";
import { type FieldValue, isAssumed, isBlank, type Question, questionPicker } from "../../protocol/form/question.ts";
import { type Reading, readTyped } from "../../protocol/form/typed.ts";
import { type FormSpec, sentValues } from "../../protocol/kinds/form.ts";
import type { Picks } from "../../protocol/picks.ts";
import type { Result } from "../../protocol/results.ts";
import { localResult } from "../local-result.ts";
import { type FieldCheck, messageOfCheck } from "../validators.ts";
import { promptOne, promptPicks, promptText, promptYesNo, showFault, showText, type Terminal } from "./prompts.ts";

function assumptionNote(asked: Question): string | undefined {
  if (asked.assumption === undefined) return undefined;
  return `${isAssumed(asked) ? "Leave this blank to go with" : "If you skip:"} ${asked.assumption}`;
}

function blankRowOf(asked: Question): string | undefined {
  if (isAssumed(asked)) return `Go with ${asked.assumption}`;
  return asked.required ? undefined : "No answer";
}

async function promptList(terminal: Terminal, asked: Question, hidden: number[], last: FieldValue) {
  const { question, type } = asked;
  const [picker, blankRow] = [questionPicker(asked, hidden), blankRowOf(asked)];
  if (type !== "yes_no") {
    const initial = (last ?? undefined) as Picks | undefined;
    return promptPicks(terminal, { question, picker, initial, blankRow, startsBlank: isAssumed(asked) });
  }
  if (!blankRow) return promptYesNo(terminal, question, picker, last === true);
  const initial = last === null ? undefined : { indices: [last ? 0 : 1] };
  const { indices } = await promptPicks(terminal, { question, picker, initial, blankRow, startsBlank: true });
  return indices.length === 0 ? null : indices[0] === 0;
}

/** Reads text as the window does: it asks between two readings, and shows a reading that differs from the text. */
async function readText(terminal: Terminal, asked: Question, text: string, today: string, after?: FieldValue) {
  const dateReader = asked.type === "date" ? await import("../../protocol/form/read-date.ts") : undefined;
  const reading = readTyped(asked, text, { today, after, dateReadings: dateReader?.dateReadings });
  const { value, candidates } = reading;
  const spelled = (each: FieldValue) => (dateReader ? spellDate(String(each)) : String(each));
  if (candidates)
    return { value: candidates[await promptOne(terminal, "Which do you mean?", candidates.map(spelled))] ?? null };
  if (asked.type !== "secret" && !isBlank(value) && String(value) !== text) showText(terminal, spelled(value));
  return reading;
}

/** Asks the questions in order. As in the window, the form is done only when all its answers go together. */
export async function askForm(terminal: Terminal, spec: FormSpec, check?: FieldCheck): Promise<Result> {
  const { questions } = spec;
  const today = localDate(new Date());
  const entered = new Map<Question, FieldValue>();
  const states = () => fieldStates(questions, { values: questions.map((each) => entered.get(each) ?? null), today });
  const stateOf = (asked?: Question) => states().find(({ question }) => question === asked);
  const shown = () => states().flatMap(({ question, isShown }) => (isShown ? question : []));
  // Each prompt says that a blank accepts its assumption, as Confirm does on a card.
  const answer = () => ({ values: states().map(({ value }) => value), confirm: true, today });

  /** Prompts until the answer is right by itself, whatever the other answers are. */
  async function enter(asked: Question): Promise<void> {
    const hidden = stateOf(asked)?.hiddenOptions ?? [];
    const after = stateOf(questions.find(({ id }) => id === asked.after))?.standing;
    const initial = asked.initial === undefined ? null : readValue(asked, asked.initial, { today }).value;
    let last = (entered.has(asked) ? entered.get(asked) : initial) ?? null;
    for (;;) {
      const isList = questionPicker(asked).options.length > 0;
      last = await (isList
        ? promptList(terminal, asked, hidden, last)
        : promptText(terminal, asked, String(last ?? "")));
      const { value, fault }: Reading =
        typeof last === "string" ? await readText(terminal, asked, last, today, after) : { value: last };
      const blankFault = asked.required && !isAssumed(asked) ? "This needs an answer." : undefined;
      const ownFault = fault ?? (isBlank(value) ? blankFault : checkValue(asked, value, today, hidden));
      if (!ownFault) return void entered.set(asked, isBlank(value) ? null : value);
      showFault(terminal, ownFault);
    }
  }

  /** What the other answers, or the script, have against this answer. */
  async function faultOf(asked: Question): Promise<string | undefined> {
    const ids = [...entered.keys()].map(({ id }) => id);
    const soFar = Object.entries(sentValues(spec, answer())).filter(([id]) => ids.includes(id));
    const fault = checkForm(questions, answer())[questions.indexOf(asked)];
    return fault ?? (check && messageOfCheck(check, asked.id, Object.fromEntries(soFar)));
  }

  async function whichToChange(faulty: Question): Promise<Question> {
    const all = shown();
    if (all.length === 1) return faulty;
    const labels = all.map(({ question }) => question);
    return all[await promptOne(terminal, "Change which answer?", labels, all.indexOf(faulty))] ?? faulty;
  }

  /** Gives the question that was accepted, which is another if the person went to change that instead. */
  async function askUntilAccepted(asked: Question): Promise<Question> {
    showText(terminal, asked.description);
    showText(terminal, assumptionNote(asked));
    for (let refusals = 1; ; refusals++) {
      await enter(asked);
      const fault = await faultOf(asked);
      if (!fault) return asked;
      showFault(terminal, fault);
      if (refusals === 1 && shown().length > 1) showText(terminal, "Send it again to change another answer instead.");
      const next = refusals > 1 ? await whichToChange(asked) : asked;
      if (next !== asked) return askUntilAccepted(next);
    }
  }

  /** An answer may clash with one given after it, so all but the last are checked again at the end. */
  async function nextQuestion(last?: Question): Promise<Question | undefined> {
    const unasked = shown().find((each) => !entered.has(each));
    if (unasked) return unasked;
    for (const asked of shown().filter((each) => each !== last)) {
      const fault = await faultOf(asked);
      if (!fault) continue;
      showFault(terminal, `${asked.question}: ${fault}`);
      return whichToChange(asked);
    }
    return undefined;
  }

  showText(terminal, [spec.title, spec.description].filter(Boolean).join("\n"));
  let next = await nextQuestion();
  while (next) next = await nextQuestion(await askUntilAccepted(next));

  // A result leaves out the value of a secret, so the values are put back for the script.
  const values = sentValues(spec, answer());
  const result = localResult(spec, "answered", answer());
  const answers = result.answers?.map((each) =>
    each.skipped || each.confirmed ? each : { ...each, value: values[each.id] },
  );
  return { ...result, answers };
}
