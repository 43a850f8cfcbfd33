import * as z from "zod";
import { InputError, messageOf } from "../errors.ts";
import { matchesAssumption } from "../form/assumptions.ts";
import { checkForm } from "../form/check.ts";
import { type FieldState, fieldStates } from "../form/conditions.ts";
import { dayNumber, localDate } from "../form/dates.ts";
import { earlierPlaces, moveEntries } from "../form/entries.ts";
import { plainValue } from "../form/plain-values.ts";
import {
  type FieldValue,
  type FormAnswer,
  isAssumed,
  isBlank,
  type PlainValue,
  type Question,
} from "../form/question.ts";
import { answerSchema, askedQuestion, questionSchema } from "../form/schemas.ts";
import { yesNoLabel } from "../form/yes-no.ts";
import { DAY, limits } from "../limits.ts";
import { storedOptions } from "../option-schemas.ts";
import { parse } from "../parse.ts";
import { pickedLabels } from "../picks.ts";
import type { FormFields } from "../result-fields.ts";
import { explainFields, type Kind, optionMarkdown, skipSchema } from "./kind.ts";
import { readQuestionValues } from "./question-values.ts";

export const formArguments = z.object({
  title: z.string().optional(),
  description: z.string().optional().describe("Markdown"),
  questions: z
    .array(askedQuestion)
    .min(1, "needs at least one question")
    .max(limits.questions, "holds more than the limit of 50 questions"),
  final_reply: z.string().optional().describe("Your closing message, if nothing else is left to do. Blocks"),
});

const spec = formArguments
  .extend({
    kind: z.literal("form"),
    questions: z.array(questionSchema).min(1),
    /** The script that asks must accept an answer before it stands. */
    validated: z.boolean().optional(),
  })
  .superRefine(({ questions }, context) => {
    try {
      readQuestionValues(questions, localDate(new Date()));
    } catch (error) {
      context.addIssue({ code: "custom", message: `are wrong: ${messageOf(error).replace(/\.$/, "")}` });
    }
  });

export type FormSpec = z.infer<typeof spec>;

type FieldResult = NonNullable<FormFields["answers"]>[number];

/** The questions that an answer shows. A skipped form has no answer, and shows what it started with. */
function shownFields(questions: Question[], answer?: FormAnswer): FieldState[] {
  return fieldStates(questions, answer ?? { values: [], today: localDate(new Date()) }).filter(
    ({ isShown }) => isShown,
  );
}

/** What a script gets for a question. A blank gives its confirmed assumption, or an empty list, or else nothing. */
export function scriptValue({ question, value, standing }: FieldState, confirm = false): PlainValue | undefined {
  const isConfirmed = confirm && isAssumed(question);
  const given = isConfirmed ? standing : value;
  if (given !== null && !isBlank(given)) return plainValue(question, given);
  return question.type === "multi_choice" && !isConfirmed ? [] : undefined;
}

/** The values of an answer as the page sent it, secrets included, by question id. */
export function sentValues({ questions }: Pick<FormSpec, "questions">, sent: unknown): Record<string, PlainValue> {
  const answer = answerSchema.safeParse(sent).data;
  const entries = shownFields(questions, answer).map((state) => [
    state.question.id,
    scriptValue(state, answer?.confirm),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function fieldResult({ question: asked, value }: FieldState, confirm = false): FieldResult {
  const { id, question, assumption } = asked;
  if (value === null || isBlank(value)) {
    const confirmed = confirm && isAssumed(asked);
    return confirmed ? { id, question, confirmed, assumption } : { id, question, skipped: true, assumption };
  }
  // The hub adds the secret, or its file, as the result goes out.
  if (asked.type === "secret") return { id, question };
  const label = typeof value === "boolean" ? yesNoLabel(asked, value) : undefined;
  return { id, question, value: plainValue(asked, value), ...(label && { label }) };
}

function spoken(asked: Question, value: Exclude<FieldValue, null>): string {
  if (asked.type === "secret") return "A secret, not kept here";
  if (typeof value === "boolean") return yesNoLabel(asked, value) ?? (value ? "Yes" : "No");
  return typeof value === "object" ? pickedLabels(asked.options ?? [], value).join(", ") : String(value);
}

function fieldNote({ question: asked, value, assumed }: FieldState, { id, skipped }: FieldResult): string | undefined {
  if (skipped && asked.held_tool) return `${id} was skipped, which is not consent: do not run ${asked.held_tool}.`;
  if (isBlank(value) || !asked.assumption) return undefined;
  const matches = matchesAssumption(asked, value, assumed);
  if (matches) return undefined;
  return matches === undefined
    ? `Compare the answer to ${id} with your assumption ("${asked.assumption}"), and follow the answer.`
    : `The answer to ${id} departs from your assumption ("${asked.assumption}"): follow the answer.`;
}

/** Names a question beside its answer, so that two with the same words can be told apart. */
function captionOf({ title, questions }: FormSpec, asked: Question): string | undefined {
  if (title === undefined && questions.length === 1) return asked.header;
  const repeated = questions.some((other) => other !== asked && other.question === asked.question);
  const tag = asked.header ?? (repeated ? asked.id : undefined);
  return tag ? `${tag}: ${asked.question}` : asked.question;
}

function answerText(spec: FormSpec, answer: FormAnswer): string {
  const lines = shownFields(spec.questions, answer).map(({ question: asked, value }) => {
    const blank = answer.confirm && isAssumed(asked) ? `Confirmed ${asked.assumption}` : "Left blank";
    const said = value === null || isBlank(value) ? blank : spoken(asked, value);
    const caption = captionOf(spec, asked);
    return caption ? `${caption} → ${said}` : said;
  });
  return lines.join("\n");
}

export function blocks({ questions, final_reply }: FormSpec): boolean {
  return final_reply !== undefined || !questions.every(isAssumed);
}

export const form: Kind<FormSpec, FormAnswer, FormFields> = {
  spec,
  storedShape: z.object({
    questions: z.array(z.object({ id: z.string(), question: z.string(), options: storedOptions.optional() })),
  }),

  title({ title, questions }) {
    const more = questions.length > 1 ? ` (and ${questions.length - 1} more)` : "";
    return title ?? `${questions[0]?.question}${more}`;
  },

  markdown: ({ description, final_reply, questions }) => [
    description,
    final_reply,
    ...questions.flatMap((question) => [question.description, ...optionMarkdown(question.options)]),
  ],

  decide({ questions }, sent, { now }) {
    if (skipSchema.safeParse(sent).success) return { status: "skipped" };
    const answer = parse(answerSchema, sent);
    if (answer.values.length !== questions.length) throw new InputError("The answers do not match the questions.");
    // Through a forwarded port the person may sit in another time zone, but never more than a day away.
    if (Math.abs(dayNumber(answer.today) - Math.floor(now / DAY)) > 1)
      answer.today = new Date(now).toISOString().slice(0, 10);
    const faults = checkForm(questions, answer);
    const index = faults.findIndex(Boolean);
    if (index >= 0) throw new InputError(`${questions[index]?.question}: ${faults[index]}`);
    const values = answer.values.map((value, place) =>
      questions[place]?.type === "secret" ? !isBlank(value) || null : value,
    );
    return { status: "answered", answer: { ...answer, values } };
  },

  fields({ spec }, outcome, explaining) {
    const question_ids = spec.questions.map(({ id }) => id);
    if (explaining) return { question_ids, question_id: explaining.about?.question, ...explainFields(explaining) };
    if (outcome?.status !== "answered" && outcome?.status !== "skipped") return { question_ids };
    const shown = shownFields(spec.questions, outcome.answer);
    const answers = shown.map((state) => fieldResult(state, outcome.answer?.confirm));
    const notes = shown.map((state, index) => fieldNote(state, answers[index] as FieldResult));
    return { question_ids, answers, note: notes.filter(Boolean).join(" ") || undefined };
  },

  answerText,
  option: ({ questions }, { question, index }) => questions.find(({ id }) => id === question)?.options?.[index],

  replaces(next, earlier, explained) {
    if (!explained || next.title !== earlier.title) return undefined;
    const askedAgain = earlierPlaces(next.questions, earlier.questions).filter((place) => place >= 0);
    // A question that is not asked again would leave what was typed into it with no place.
    if (askedAgain.length !== earlier.questions.length) return undefined;
    const shape = ({ questions }: FormSpec) =>
      JSON.stringify(questions.map(({ id, options = [] }) => [id, options.map(({ label }) => label)]));
    return { keepThread: shape(next) === shape(earlier) };
  },

  moveDraft: (value, from, to) => moveEntries(value, from.questions, to.questions),
};
