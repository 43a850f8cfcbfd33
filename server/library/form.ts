import { formRequest } from "../asker/arguments/form.ts";
import { readArguments } from "../asker/arguments/read.ts";
import { decoded, isFields } from "../asker/arguments/repair.ts";
import { InputError } from "../protocol/errors.ts";
import { localDate } from "../protocol/form/dates.ts";
import type { Question } from "../protocol/form/question.ts";
import { type FormSpec, scriptValue } from "../protocol/kinds/form.ts";
import type { Result } from "../protocol/results.ts";
import { type Answering, ask } from "./ask.ts";
import { reviewAll, takeGiven } from "./given.ts";
import { localResult } from "./local-result.ts";
import { withValues } from "./option-values.ts";
import { type FieldCheck, refuseValidator, runValidator, type Validator, type Values } from "./validators.ts";

const today = () => localDate(new Date());

/** Reads a form as the tool does, then adds what only a script can have. */
function readForm(sent: unknown) {
  refuseValidator(sent);
  const { input, who } = readArguments(formRequest, sent);
  const written = [decoded(Object(sent).questions ?? sent)].flat().map((each) => (isFields(each) ? each : {}));
  const questions = input.questions.map((question, index) => ({
    ...question,
    // A script's code is written for its own options, so free text must be asked for.
    allow_other: question.allow_other ?? false,
    required: question.required ?? (question.type === "multi_choice" && question.min === 0 ? false : undefined),
    options: question.options && withValues(question.options, written[index]?.options, `questions[${index}].`),
  }));
  const { spec, follows } = formRequest.submission({ ...input, questions });
  const validators = new Map<string, Validator>();
  for (const [index, { id }] of (spec as FormSpec).questions.entries()) {
    const validate = written[index]?.validate;
    if (typeof validate === "function") validators.set(id, validate as Validator);
    else if (validate !== undefined) throw new InputError(`questions[${index}].validate must be a function.`);
  }
  return { spec: spec as FormSpec, follows, validators, project: who.project_directory };
}

/** The open question at which to show a fault: its own, or else the last one that it depends on. */
function blamedFor(faulty: Question, open: Question[]): string | undefined {
  const named = [faulty.after, ...(faulty.options ?? []).flatMap(({ when }) => Object.keys(when ?? {}))];
  return (open.find(({ id }) => id === faulty.id) ?? open.findLast(({ id }) => named.includes(id)))?.id;
}

function askedValues({ answers = [] }: Result): Values {
  const lost = answers.find(({ value, skipped, confirmed }) => value === undefined && !skipped && !confirmed);
  if (lost) throw new Error(`The secret for "${lost.question}" was lost, because popask restarted. Ask again.`);
  const answered = answers.filter(({ value }) => value !== undefined);
  return Object.fromEntries(answered.map(({ id, value }) => [id, value as Values[string]]));
}

/** The given answers and the person's together. A hidden question is left out. */
function valuesOf(questions: Question[], given: Values, result: Result): Values {
  const answers = { ...given, ...askedValues(result) };
  const entries = reviewAll(questions, answers, today()).flatMap((state) => {
    const { id } = state.question;
    const isConfirmed = result.answers?.some((each) => each.id === id && each.confirmed);
    const value = Object.hasOwn(answers, id) ? answers[id] : scriptValue(state, isConfirmed);
    return state.isShown && value !== undefined ? [[id, value]] : [];
  });
  return Object.fromEntries(entries);
}

export async function askQuestions(
  sent: unknown,
  { given = {}, useInitial, ...asking }: Answering,
): Promise<Result & { values?: Values }> {
  asking.signal?.throwIfAborted();
  if (!isFields(given)) throw new InputError("given must be an object of answers, by question id.");
  const { spec, follows, validators, project } = readForm(sent);
  const { values: known, open } = takeGiven(spec.questions, given, today(), useInitial);
  // A given answer takes the place of its assumption, even if it is blank.
  const questions = spec.questions.map((question) =>
    open.some(({ id }) => id === question.id) ? question : { ...question, assumption: undefined },
  );

  const validate: FieldCheck = async (id, values) => {
    const [validator, value] = [validators.get(id), Object.hasOwn(values, id) ? values[id] : undefined];
    return validator && value !== undefined ? runValidator(validator, value, values) : undefined;
  };
  for (const { question, fault } of reviewAll(questions, known, today())) {
    const message = (blamedFor(question, open) ? undefined : fault) ?? (await validate(question.id, known));
    if (message) throw new InputError(`${question.id}: ${message}`);
  }

  const check: FieldCheck = async (id, asked) => {
    const all = { ...known, ...asked };
    const clash = reviewAll(questions, all, today()).find(
      (each) => each.fault && blamedFor(each.question, open) === id,
    );
    if (!clash) return validate(id, all);
    return clash.question.id === id
      ? clash.fault
      : `This does not go with the given ${clash.question.id}: ${clash.fault}`;
  };
  const validated = validators.size > 0 || Object.keys(known).length > 0 || undefined;
  const left = { ...spec, questions: open, validated };
  const result =
    open.length === 0
      ? localResult(left, "answered")
      : await ask({ spec: left, follows }, { ...asking, project, check });
  if (result.status !== "answered") return result;
  return { ...result, values: valuesOf(questions, known, result) };
}

/** A form of one question. `given` is its answer, or an object that holds it under the question's id. */
export async function askOneQuestion(sent: unknown, defaults: { type?: string }, { given, ...asking }: Answering) {
  const { project_directory, title, ...own } = isFields(sent) ? sent : { question: sent };
  const [id, hasOwnWords] = [String(own.id ?? "q1"), own.question !== undefined];
  const question = { ...own, ...defaults, id, question: hasOwnWords ? own.question : title };
  const form = { project_directory, title: hasOwnWords ? title : undefined, questions: [question] };
  const answers = isFields(given) ? given : { [id]: given };
  const { values, ...result } = await askQuestions(form, { ...asking, given: answers });
  return values ? { ...result, value: Object.values(values)[0] } : result;
}
