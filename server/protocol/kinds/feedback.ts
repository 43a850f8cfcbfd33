import * as z from "zod";
import { noteCount } from "../annotation-text.ts";
import { InputError } from "../errors.ts";
import { parse } from "../parse.ts";
import type { FeedbackFields } from "../result-fields.ts";
import { annotationsSchema, checkAnnotations } from "../review/annotations.ts";
import { moveNotes } from "../review/note-draft.ts";
import { type Kind, skipSchema } from "./kind.ts";

const PLACEHOLDERS = [
  /^(all |task |work |it s |i m |i am )?(is )?(done|finished|completed?|ready|ok|okay|success)$/,
  /^i( have| ve)? (completed|finished|done) (it|(the|your) (requested )?(task|request|work)( you (requested|asked for))?)$/,
  /^(summary|todo|tbd|n a|none|null|undefined|placeholder)$/,
  /^(我|任务)?(已经?)?(完成|做完|搞定)了?([您你](请求|要求)?的)?(任务|请求)?$/,
  /^(完了(しました)?|好的)$/,
];

function saysSomething(summary: string): boolean {
  const plain = summary
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  return plain !== "" && !PLACEHOLDERS.some((placeholder) => placeholder.test(plain));
}

export const feedbackArguments = z.object({
  summary: z
    .string()
    .refine(saysSomething, "is empty or a placeholder: say what you did and what the person should look at")
    .describe("Markdown: what you did and what to look at"),
});

const spec = feedbackArguments.extend({ kind: z.literal("feedback") });

export type FeedbackSpec = z.infer<typeof spec>;

const answerSchema = z.object({ text: z.string(), done: z.boolean(), annotations: annotationsSchema });

export type FeedbackAnswer = z.infer<typeof answerSchema>;

const LONGEST_TITLE = 80;

export const feedback: Kind<FeedbackSpec, FeedbackAnswer, FeedbackFields> = {
  spec,
  storedShape: z.object({ summary: z.string() }),

  title({ summary }) {
    const line =
      summary.split("\n").find((text) => /[\p{L}\p{N}]/u.test(text) && !text.startsWith("```")) ?? "Feedback";
    const letters = [...line.replace(/^[\s#>*-]+|\*\*/g, "").trim()];
    return letters.slice(0, LONGEST_TITLE).join("") + (letters.length > LONGEST_TITLE ? "…" : "");
  },

  markdown: ({ summary }) => [summary],

  decide({ summary }, sent, { hasAttachments }) {
    const annotations = checkAnnotations(parse(answerSchema.pick({ annotations: true }), sent).annotations, summary);
    if (skipSchema.safeParse(sent).success)
      return { status: "skipped", answer: annotations && { text: "", done: false, annotations } };
    const { text, done } = parse(answerSchema, sent);
    if (!done && !hasAttachments && !annotations && text.trim() === "") throw new InputError("Write a reply first.");
    return { status: "answered", answer: { text, done, annotations } };
  },

  fields: (_request, outcome) => ({
    feedback: outcome?.answer?.text || undefined,
    done: outcome?.answer?.done || undefined,
    annotations: outcome?.answer?.annotations,
  }),

  answerText: (_spec, { text, done, annotations }) =>
    [text, annotations && `With ${noteCount(annotations)}`, done && "Ended the exchange"].filter(Boolean).join("\n"),
  replaces: () => ({ keepThread: true }),
  moveDraft: (value, from, to) => moveNotes(value, from.summary, to.summary),
  continues: ({ status, answer }) => status === "answered" && answer?.done === false,
};
