// The page imports only the types of this file, through question.ts, so that it loads no zod.

import * as z from "zod";
import { conditions, formOptions, optionsWith, picksSchema, scalar, words } from "../option-schemas.ts";
import { isDate } from "./dates.ts";

const fieldType = z.enum(["choice", "multi_choice", "text", "number", "date", "yes_no", "secret"]);
const bound = z.union([z.number(), z.string()]).optional();

/** A question as its caller writes it. */
export const askedQuestion = z.object({
  question: words,
  id: words.optional().describe("Default q1, q2, ..."),
  header: z.string().optional().describe("Short tag"),
  description: z.string().optional().describe("Markdown"),
  type: fieldType.optional().describe("Default choice with options, else text"),
  options: optionsWith({ when: z.unknown().optional().describe("As on a question") }).optional(),
  allow_other: z.boolean().optional().describe("Default true"),
  required: z.boolean().optional().describe("Default true unless assumed"),
  min: bound.describe("Bound of a number, date (YYYY-MM-DD, today, tomorrow), text length or choice count"),
  max: bound,
  after: z.string().optional().describe("Id of a date or number question this must exceed"),
  initial: z.unknown().optional().describe("Value or option labels shown filled in"),
  placeholder: z.string().optional(),
  when: z.unknown().optional().describe("{earlier id: value or [values]}: shown only while it matches"),
  assumption: words.optional().describe("What you go with meanwhile, or if skipped"),
  waits_for_answer: z.enum(["no_default", "irreversible"]).optional().describe("Block. Needs assumption"),
  held_tool: words.optional().describe("With irreversible: the tool you hold back"),
});

/** An answer as a caller writes and reads it. */
const plainValue = z.union([scalar, z.array(scalar)]);

/** A question with its defaults filled in and its values read. */
export const questionSchema = askedQuestion.extend({
  id: z.string(),
  type: fieldType,
  required: z.boolean(),
  options: formOptions.optional(),
  initial: plainValue.optional(),
  when: conditions.optional(),
});

/** `null` is a field left blank or hidden. Once stored, a secret is only `true`. */
const fieldValue = z.union([picksSchema, scalar, z.null()]);

export const answerSchema = z.object({
  /** One for each question, in order. */
  values: z.array(fieldValue),
  /** The person pressed Confirm, which accepts the assumption of every field left blank. */
  confirm: z.boolean(),
  /** The date where the person sits, which bounds such as `today` are read against. */
  today: z.string().refine(isDate),
});

export type AskedQuestion = z.infer<typeof askedQuestion>;
export type Question = z.infer<typeof questionSchema>;
export type PlainValue = z.infer<typeof plainValue>;
export type FieldValue = z.infer<typeof fieldValue>;
export type FormAnswer = z.infer<typeof answerSchema>;
