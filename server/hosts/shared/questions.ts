import * as z from "zod";
import type { Spec } from "../../protocol/kinds/index.ts";
import type { Result } from "../../protocol/results.ts";
import type { Card } from "./prompt.ts";

const option = z.object({ label: z.string(), description: z.string().optional(), preview: z.string().optional() });

/** What the questions of Claude Code and opencode have in common. */
export const hostQuestion = z.object({
  question: z.string(),
  header: z.string().optional(),
  options: z.array(option).min(1),
});

type HostQuestion = z.infer<typeof hostQuestion> & { multiple: boolean; allowsOther: boolean };

/** A picker for one question, and a form for several. `context` is Markdown. */
export function showQuestions(questions: HostQuestion[], context?: string): Omit<Card, "decision"> {
  const [only] = questions;
  if (only && questions.length === 1) {
    const { question: title, header, options, multiple, allowsOther } = only;
    // A host that takes no typed answer reads only the label, so a comment would never reach its model.
    const extras = { allow_other: allowsOther, other_label: "Other", allow_comments: allowsOther };
    const spec: Spec = { kind: "choice", title, description: context, options, multiple, ...extras };
    // A picker has no place for a header, so it goes with the prompt's details.
    return { topic: "question", spec, details: header ? [{ label: "About", text: header }] : [] };
  }
  const fields = questions.map(({ multiple, allowsOther, question, header, options }, index) => {
    const type = multiple ? ("multi_choice" as const) : ("choice" as const);
    return { id: `q${index + 1}`, question, header, options, type, allow_other: allowsOther, required: true };
  });
  const spec: Spec = { kind: "form", title: `${questions.length} questions`, description: context, questions: fields };
  return { topic: "question", spec, details: [] };
}

/** A host takes a comment only as part of one question's answer, so a comment on a whole form is added to each. */
export function commentFor(questions: unknown[], words: string): string {
  return questions.length > 1 ? `On all of these questions together: ${words}` : words;
}

/** The labels or typed text that the person chose, for each question in order. */
export function picksOf({ answers, selections, selection }: Result): string[][] {
  const values = answers?.map(({ value }) => value) ?? [selections ?? selection];
  return values.map((value) => [value ?? []].flat().map(String));
}
