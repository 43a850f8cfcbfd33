import type { Spec } from "../../protocol/kinds/index.ts";
import type { Option } from "../../protocol/picks.ts";
import type { Result } from "../../protocol/results.ts";

export interface HostQuestion {
  question: string;
  header?: string;
  options: Option[];
  multiple: boolean;
  allowsOther: boolean;
}

/** A picker for one question, and a form for several. `context` is Markdown. */
export function questionSpec(questions: HostQuestion[], context?: string): Spec {
  const [only] = questions;
  if (only && questions.length === 1) {
    const { question: title, options, multiple, allowsOther } = only;
    // A host that takes no typed answer reads only the label, so a comment would never reach its model.
    const extras = { allow_other: allowsOther, other_label: "Other", allow_comments: allowsOther };
    return { kind: "choice", title, description: context, options, multiple, ...extras };
  }
  return {
    kind: "form",
    title: `${questions.length} questions`,
    description: context,
    questions: questions.map(({ question, header, options, multiple, allowsOther }, index) => ({
      id: `q${index + 1}`,
      question,
      header,
      options,
      type: multiple ? "multi_choice" : "choice",
      allow_other: allowsOther,
      required: true,
    })),
  };
}

/** A form shows each question's header. A picker has no place for one, so it goes with the prompt's details. */
export function headerDetail([only, ...others]: Pick<HostQuestion, "header">[]) {
  return only?.header && others.length === 0 ? [{ label: "About", text: only.header }] : [];
}

/** A host takes words only with each question, so a comment on several goes with all of them. */
export function commentFor(questions: unknown[], words: string): string {
  return questions.length > 1 ? `On all of these questions together: ${words}` : words;
}

/** The labels or typed text that the person chose, for each question in order. */
export function picksOf({ answers, selections, selection }: Result): string[][] {
  const values = answers?.map(({ value }) => value) ?? [selections ?? selection];
  return values.map((value) => [value ?? []].flat().map(String));
}
