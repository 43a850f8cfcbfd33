import { checkForm } from "../../protocol/form/check.ts";
import { fieldStates } from "../../protocol/form/conditions.ts";
import { localDate } from "../../protocol/form/dates.ts";
import { type ReadValue, readValue } from "../../protocol/form/plain-values.ts";
import { type FieldValue, isAssumed, type Question, questionPicker } from "../../protocol/form/question.ts";
import type { ChoiceSpec } from "../../protocol/kinds/choice.ts";
import { type FormSpec, sentValues } from "../../protocol/kinds/form.ts";
import { type Spec, titleOf } from "../../protocol/kinds/index.ts";
import { checkPicks, choicePicker, type Picks } from "../../protocol/picks.ts";
import type { Result } from "../../protocol/results.ts";
import type { Asking } from "../ask.ts";
import { localResult } from "../local-result.ts";
import { type FieldCheck, messageOfCheck } from "../validators.ts";
import { withKeyboard } from "./keyboard.ts";
import { Cancelled, promptPicks, promptText, promptYesNo, showFault, showText, type Terminal } from "./prompts.ts";

async function askChoice(terminal: Terminal, spec: ChoiceSpec): Promise<Result> {
  const picker = choicePicker(spec);
  showText(terminal, spec.description);
  for (let picks: Picks = { indices: spec.initial ?? [] }; ; ) {
    picks = await promptPicks(terminal, { question: titleOf(spec), picker, initial: picks });
    const fault = checkPicks(picker, picks);
    if (!fault) return localResult(spec, "answered", picks);
    showFault(terminal, fault);
  }
}

function assumptionNote(asked: Question): string | undefined {
  if (asked.assumption === undefined) return undefined;
  return `${isAssumed(asked) ? "Leave this blank to go with" : "If you skip:"} ${asked.assumption}`;
}

function blankRowOf(asked: Question): string | undefined {
  if (isAssumed(asked)) return `Go with ${asked.assumption}`;
  return asked.required ? undefined : "No answer";
}

/** One try at a question. `last` is what the prompt starts with, and comes back as what was entered. */
async function promptField(terminal: Terminal, asked: Question, hidden: number[], last: FieldValue, today: string) {
  const { question, type } = asked;
  const [picker, blankRow] = [questionPicker(asked, hidden), blankRowOf(asked)];
  const entered = (value: FieldValue, read: ReadValue = { value }) => ({ last: value, ...read });
  if (type === "yes_no" && !blankRow) return entered(await promptYesNo(terminal, question, picker, last === true));
  if (type === "yes_no") {
    const initial = last === null ? undefined : { indices: [last ? 0 : 1] };
    const { indices } = await promptPicks(terminal, { question, picker, initial, blankRow, startsBlank: true });
    return entered(indices.length === 0 ? null : indices[0] === 0);
  }
  if (type === "choice" || type === "multi_choice") {
    const initial = (last ?? undefined) as Picks | undefined;
    return entered(await promptPicks(terminal, { question, picker, initial, blankRow, startsBlank: isAssumed(asked) }));
  }
  const text = await promptText(terminal, asked, String(last ?? ""));
  if (text.trim() === "") return entered(null);
  return entered(text, readValue(asked, type === "text" || type === "secret" ? text : text.trim(), { today }));
}

async function askForm(terminal: Terminal, spec: FormSpec, check?: FieldCheck): Promise<Result> {
  const { questions } = spec;
  const today = localDate(new Date());
  // Each prompt says that a blank accepts its assumption, as Confirm does on a card.
  const answer = { values: questions.map((): FieldValue => null), confirm: true, today };
  showText(terminal, [spec.title, spec.description].filter(Boolean).join("\n"));

  async function faultAt(index: number, { id }: Question): Promise<string | undefined> {
    // An order between two fields can be checked only once the second is in.
    const faults = checkForm(questions, answer).slice(0, index + 1);
    const fault = faults[index] ?? faults.find(Boolean);
    return fault ?? (check && (await messageOfCheck(check, id, sentValues(spec, answer))));
  }

  for (const [index, asked] of questions.entries()) {
    const { isShown, hiddenOptions: hidden = [] } = fieldStates(questions, answer.values)[index] ?? {};
    if (!isShown) continue;
    showText(terminal, asked.description);
    showText(terminal, assumptionNote(asked));
    let last = asked.initial === undefined ? null : (readValue(asked, asked.initial, { today }).value ?? null);
    for (;;) {
      const entry = await promptField(terminal, asked, hidden, last, today);
      last = entry.last;
      answer.values[index] = entry.value ?? null;
      const fault = entry.fault ? `${entry.fault}.` : await faultAt(index, asked);
      if (!fault) break;
      showFault(terminal, fault);
    }
  }
  // Only a secret's value is missing from a result.
  const values = new Map(Object.entries(sentValues(spec, answer)));
  const result = localResult(spec, "answered", answer);
  return {
    ...result,
    answers: result.answers?.map((each) => (each.skipped ? each : { ...each, value: values.get(each.id) })),
  };
}

let previous: Promise<unknown> = Promise.resolve();

async function askNow(spec: Spec, { signal, check }: Asking): Promise<Result> {
  signal?.throwIfAborted();
  const result = await withKeyboard(async ({ input, abandoned }) => {
    const terminal = {
      input,
      output: process.stderr,
      signal: signal ? AbortSignal.any([signal, abandoned]) : abandoned,
    };
    try {
      return await (spec.kind === "form" ? askForm(terminal, spec, check) : askChoice(terminal, spec as ChoiceSpec));
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
      return localResult(spec, abandoned.aborted ? "withdrawn" : "skipped");
    }
  });
  signal?.throwIfAborted();
  return result;
}

/** Asks a choice or a form on stderr. Escape skips it. Questions that are asked together take turns. */
export function askInTerminal(spec: Spec, asking: Asking): Promise<Result> {
  const result = previous.then(() => askNow(spec, asking));
  previous = result.catch(() => {});
  return result;
}
