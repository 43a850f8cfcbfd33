import * as z from "zod";
import { type AnswerValue, matchesAssumption } from "../checks/assumptions.ts";
import { dayNumber, isDate } from "../checks/dates.ts";
import { checkForm, FIELD_TYPES, type FormAnswer, isAssumed, isBlank, type Question } from "../checks/fields.ts";
import { pickedLabels } from "../checks/picks.ts";
import { yesNoLabel } from "../checks/yes-no.ts";
import { InputError } from "../errors.ts";
import { DAY } from "../limits.ts";
import { parse } from "../parse.ts";
import { type FormFields, formFields } from "../result-fields.ts";
import { explainFields, type Kind, optionMarkdown, picksSchema, skipSchema, storedOptions } from "./kind.ts";
import { questionsSchema } from "./questions.ts";

export const formArguments = z.object({
  title: z.string().optional(),
  description: z.string().optional().describe("Markdown"),
  questions: questionsSchema,
  final_reply: z.string().optional().describe("Your closing message, if nothing else is left to do. Blocks"),
});

const completeQuestion = questionsSchema.element.extend({
  id: z.string(),
  type: z.enum(FIELD_TYPES),
  required: z.boolean(),
});

const spec = formArguments.extend({ kind: z.literal("form"), questions: z.array(completeQuestion).min(1) });

export type FormSpec = z.infer<typeof spec>;

const answerSchema = z.object({
  values: z.array(z.union([picksSchema, z.string(), z.number(), z.boolean(), z.null()])),
  confirm: z.boolean(),
  today: z.string().refine(isDate),
});

type FieldResult = NonNullable<FormFields["answers"]>[number];

function fieldResults({ questions }: FormSpec, answer?: FormAnswer): FieldResult[] {
  return questions.map((asked, index) => {
    const { id, question, assumption } = asked;
    const value = answer?.values[index] ?? null;
    if (value === null || isBlank(value)) {
      const confirmed = answer?.confirm === true && isAssumed(asked);
      return confirmed ? { id, question, confirmed, assumption } : { id, question, skipped: true, assumption };
    }
    if (typeof value === "boolean") return { id, question, value, label: yesNoLabel(asked, value) };
    if (typeof value !== "object") return { id, question, value };
    const labels = pickedLabels(asked.options ?? [], value);
    return { id, question, value: asked.type === "multi_choice" ? labels : labels[0] };
  });
}

function spoken(value: FieldResult["value"]): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return Array.isArray(value) ? value.join(", ") : String(value);
}

function fieldNote(asked: Question, { id, value, skipped }: FieldResult): string | undefined {
  if (skipped && asked.held_tool) return `${id} was skipped, which is not consent: do not run ${asked.held_tool}.`;
  if (value === undefined || !asked.assumption) return undefined;
  const matches = matchesAssumption(asked, value as AnswerValue);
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
  const lines = fieldResults(spec, answer).map(({ value, label, confirmed, assumption }, index) => {
    const blank = confirmed ? `Confirmed ${assumption}` : "Left blank";
    const said = value === undefined ? blank : (label ?? spoken(value));
    const caption = captionOf(spec, spec.questions[index] as Question);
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
  resultFields: formFields,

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
    return { status: "answered", answer };
  },

  fields({ spec }, outcome, explaining) {
    const question_ids = spec.questions.map(({ id }) => id);
    if (explaining) return { question_ids, question_id: explaining.about?.question, ...explainFields(explaining) };
    if (outcome?.status !== "answered" && outcome?.status !== "skipped") return { question_ids };
    const answers = fieldResults(spec, outcome.answer);
    const notes = spec.questions.map((asked, index) => fieldNote(asked, answers[index] as FieldResult));
    return { question_ids, answers, note: notes.filter(Boolean).join(" ") || undefined };
  },

  answerText,
  option: ({ questions }, { question, index }) => questions.find(({ id }) => id === question)?.options?.[index],
};
