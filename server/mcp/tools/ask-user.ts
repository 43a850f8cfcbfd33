import { multipleChoice, singleChoice } from "../../asker/arguments/choice.ts";
import type { PlainSchema } from "../../asker/arguments/schema.ts";
import { type ChoiceFields, choiceFields, commonFields, type Field } from "../../protocol/result-fields.ts";
import { defineTool, submitting } from "../tool.ts";

/** Both choice tools promise these fields, and each has its own way to name what was picked. */
function outputWithout(...others: (keyof ChoiceFields)[]): PlainSchema {
  const fields = Object.entries({ ...commonFields, ...choiceFields }).filter(
    ([name]) => !others.some((other) => other === name),
  );
  const properties = Object.fromEntries(fields.map(([name, field]) => [name, schemaOf(field)]));
  return { type: "object", properties, required: ["id", "status", "action"] };
}

function schemaOf({ type, items }: Field): PlainSchema {
  return { type, items: items && schemaOf(items) };
}

export const askUser = defineTool({
  name: "ask_user",
  use: "one choice",
  description:
    "Ask the user to pick one option in a popup, and wait. Use it whenever you would print a numbered list of " +
    "choices or ask which approach to take. Mark the option you recommend. Give options a `preview` (Markdown, Mermaid) " +
    "or `preview_html` (mock-up), to compare side by side. Result `action`: submit (`selection` is " +
    "the label, or their own text if `other`; heed `comments`); skip (heed `comments`; do not ask again); request_explanation (call " +
    "await_decision with `id` and your `explanation` of `explainOption`); pending (nothing is decided, so never " +
    "assume: do as `next` says, usually call await_decision with `id`; if there is a `url`, show it first).",
  ...submitting(singleChoice),
  output: outputWithout("selections", "indices"),
  example: { title: "Which test runner?", options: [{ label: "Vitest", recommended: true }, { label: "Jest" }] },
});

export const askUserMultiple = defineTool({
  name: "ask_user_multiple",
  use: "several picks from one list",
  description:
    "Ask the user to tick several options in a popup, and wait. Result `action`: submit (`selections`, their own " +
    "text last if `other`); skip (heed `comments`; do not ask again); request_explanation (call await_decision with `id` and " +
    "`explanation`); pending (nothing is decided: do as `next` says, usually call await_decision).",
  ...submitting(multipleChoice),
  output: outputWithout("selection"),
  example: { title: "Include what?", options: [{ label: "Auth" }, { label: "CI" }], min_selections: 1 },
});
