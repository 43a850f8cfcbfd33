import * as z from "zod";
import { InputError } from "../errors.ts";
import { optionsWith, picksSchema, storedOptions } from "../option-schemas.ts";
import type { Outcome } from "../outcome.ts";
import { parse } from "../parse.ts";
import { movePicks, type PickDraft } from "../pick-draft.ts";
import { checkPicks, choicePicker, type Picks, pickableCount, pickedLabels, sortedIndices } from "../picks.ts";
import type { ChoiceFields } from "../result-fields.ts";
import { explainFields, type Kind, optionMarkdown, skipSchema } from "./kind.ts";

export const singleArguments = z.object({
  title: z.string().optional().describe("The question"),
  description: z.string().optional().describe("Markdown context"),
  options: optionsWith({}),
  allow_other: z.boolean().default(false).describe("Add a free-text option. Default false"),
  other_label: z.string().default("Other"),
  allow_comments: z.boolean().default(true).describe("Default true"),
});

export const multipleArguments = singleArguments.extend({
  min_selections: z.int().min(0).optional().describe("Default 1"),
  max_selections: z.int().min(1).optional(),
});

const spec = multipleArguments
  .extend({
    kind: z.literal("choice"),
    multiple: z.boolean(),
    /** From a script: the options that start picked. */
    initial: z.array(z.int().min(0)).optional(),
  })
  .superRefine((choice, context) => {
    const picker = choicePicker(choice);
    const refuse = (message: string) => context.addIssue({ code: "custom", path: ["min_selections"], message });
    if (picker.min > (picker.max ?? picker.min)) refuse("is above max_selections");
    if (picker.min > pickableCount(picker)) refuse("is above the number of options");
  });

export type ChoiceSpec = z.infer<typeof spec>;

const draftSchema: z.ZodType<PickDraft> = z.object({ picked: z.array(z.int()), otherText: z.string() });

/** What Send without picking sends. It is stored as a skip that has an empty answer, which a plain Skip lacks. */
const withoutPickSchema = z.object({ withoutPick: z.literal(true) });

export const ANSWERED_IN_WORDS =
  "The person picked none of the options. What they wrote is their answer: act on it, and do not ask the same again.";

function pickFields({ options, multiple }: ChoiceSpec, picks: Picks): Partial<ChoiceFields> {
  const labels = pickedLabels(options, picks);
  const other = picks.other === undefined ? undefined : true;
  if (multiple) return { selections: labels, indices: sortedIndices(picks), other };
  return { selection: labels[0], index: picks.indices[0], other };
}

function actionOf(outcome: Outcome | undefined): ChoiceFields["action"] {
  if (!outcome) return "pending";
  if (outcome.status === "expired" || outcome.status === "withdrawn") return outcome.status;
  return "submit";
}

export const choice: Kind<ChoiceSpec, Picks, ChoiceFields> = {
  spec,
  storedShape: z.object({ options: storedOptions, multiple: z.boolean() }),
  title: ({ title, multiple }) => title ?? (multiple ? "Choose options" : "Choose an option"),
  markdown: ({ description, options }) => [description, ...optionMarkdown(options)],

  decide(choice, answer) {
    if (withoutPickSchema.safeParse(answer).success) return { status: "skipped", answer: { indices: [] } };
    if (skipSchema.safeParse(answer).success) return { status: "skipped" };
    const picks = parse(picksSchema, answer);
    const fault = checkPicks(choicePicker(choice), picks);
    if (fault) throw new InputError(fault);
    return { status: "answered", answer: picks };
  },

  fields(request, outcome, explaining) {
    if (explaining) return { action: "request_explanation", ...explainFields(explaining) };
    if (outcome?.status === "skipped") {
      return { action: "skip", note: outcome.answer && outcome.comments ? ANSWERED_IN_WORDS : undefined };
    }
    return { action: actionOf(outcome), ...(outcome?.answer && pickFields(request.spec, outcome.answer)) };
  },

  answerText: ({ options }, picks) => pickedLabels(options, picks).join(", ") || "None of them",
  option: ({ options }, { index, question }) => (question === undefined ? options[index] : undefined),

  replaces(next, earlier, explained) {
    if (!explained || !next.title || next.title !== earlier.title) return undefined;
    const shape = ({ options, multiple }: ChoiceSpec) => JSON.stringify([multiple, options.map(({ label }) => label)]);
    return { keepThread: shape(next) === shape(earlier) };
  },

  moveDraft(value, from, to) {
    const draft = draftSchema.safeParse(value).data;
    return draft && movePicks(draft, choicePicker(from), choicePicker(to));
  },
};
