import { asBoolean, decoded, type Fields, field, isFields } from "../../client/arguments/repair.ts";
import type { PlainSchema } from "../../client/arguments/schema.ts";
import { ask } from "../../client/calls.ts";
import { InputError } from "../../protocol/errors.ts";
import { multipleArguments, singleArguments } from "../../protocol/kinds/choice.ts";
import { type ChoiceFields, choiceFields, commonFields, type Field } from "../../protocol/result-fields.ts";
import { defineTool } from "../tool.ts";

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

/** The clients' built-in tools take a list of questions. */
function oneQuestion(fields: Fields): Fields {
  const questions = [decoded(field(fields, "questions")) ?? []].flat();
  if (questions.length > 1)
    throw new InputError("questions holds several questions. Ask them with request_user_input.");
  const [question] = questions;
  if (!isFields(question)) return { question, ...fields };
  // The question's own words must not lose their place to a heading for the whole call.
  const { header: _tag, ...asked } = question;
  return { ...fields, ...(field(asked, "question", "title") === undefined ? question : asked) };
}

/** With the title and the description both taken, the question would have no place. */
function reshapeChoice(sent: Fields): Fields {
  const fields = oneQuestion(sent);
  const [title, question, description] = ["title", "question", "description"].map((name) => field(fields, name));
  const crowded = title !== undefined && typeof question === "string" && typeof description === "string";
  return crowded ? { ...fields, description: `${question}\n\n${description}` } : fields;
}

export const askUser = defineTool({
  name: "ask_user",
  use: "one choice",
  description:
    "Ask the user to pick one option in a popup, and wait. Use it whenever you would print a numbered list of " +
    "choices or ask which approach to take. Mark the option you recommend. Result `action`: submit (`selection` is " +
    "the label, or their own text if `other`; heed `comments`); skip (do not ask again); request_explanation (call " +
    "await_decision with `id` and your `explanation` of `explainOption`); pending (nothing is decided, so never " +
    "assume: do as `next` says, usually call await_decision with `id`; if there is a `url`, show it first).",
  input: singleArguments,
  output: outputWithout("selections", "indices"),
  example: { title: "Which test runner?", options: [{ label: "Vitest", recommended: true }, { label: "Jest" }] },

  reshape(sent) {
    const fields = reshapeChoice(sent);
    if (asBoolean(field(fields, "multi_select", "multiple", "allow_multiple")) === true) {
      throw new InputError("multiSelect asks for several picks, and this tool takes one. Use ask_user_multiple.");
    }
    return fields;
  },

  run: (input, caller) => ask(caller, { spec: { ...input, kind: "choice", multiple: false } }),
});

export const askUserMultiple = defineTool({
  name: "ask_user_multiple",
  use: "several picks from one list",
  description:
    "Ask the user to tick several options in a popup, and wait. Result `action`: submit (`selections`, their own " +
    "text last if `other`); skip (do not ask again); request_explanation (call await_decision with `id` and " +
    "`explanation`); pending (nothing is decided: do as `next` says, usually call await_decision).",
  input: multipleArguments,
  output: outputWithout("selection"),
  example: { title: "Include what?", options: [{ label: "Auth" }, { label: "CI" }], min_selections: 1 },
  reshape: reshapeChoice,
  run: (input, caller) => ask(caller, { spec: { ...input, kind: "choice", multiple: true } }),
});
