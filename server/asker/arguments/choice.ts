import { InputError } from "../../protocol/errors.ts";
import { multipleArguments, singleArguments } from "../../protocol/kinds/choice.ts";
import { asksForSeveral, offeredChoices, questionsIn } from "./question-shapes.ts";
import { defineRequestArguments } from "./read.ts";
import { type Fields, field, isFields } from "./repair.ts";

function choicesOf(fields: Fields): unknown {
  const isYesOrNo = typeof fields.type === "string" && /^yes[_/ -]?no$/i.test(fields.type);
  return offeredChoices(fields) ?? (isYesOrNo ? ["Yes", "No"] : fields.options);
}

/** The clients' built-in tools take a list of questions. */
function oneQuestion(fields: Fields): Fields {
  const questions = questionsIn(field(fields, "questions") ?? []);
  if (questions.length > 1)
    throw new InputError("questions holds several questions. Ask them with request_user_input.");
  const [question] = questions;
  if (!isFields(question)) return { question, ...fields, options: choicesOf(fields) };
  // The question's own words must not lose their place to a heading for the whole call.
  const { header: _tag, ...asked } = question;
  const merged = { ...fields, ...(field(asked, "question", "prompt", "title") === undefined ? question : asked) };
  const lists = { options: offeredChoices(question), choices: offeredChoices(fields) };
  return { ...merged, options: choicesOf({ ...lists, type: question.type }) };
}

/** With the title and the description both taken, the question would have no place. */
function reshapeChoice(sent: Fields): Fields {
  const fields = oneQuestion(sent);
  const [title, question, description] = ["title", "question", "description"].map((name) => field(fields, name));
  const crowded = title !== undefined && typeof question === "string" && typeof description === "string";
  return crowded ? { ...fields, description: `${question}\n\n${description}` } : fields;
}

export const singleChoice = defineRequestArguments({
  input: singleArguments,
  reshape(sent) {
    const fields = reshapeChoice(sent);
    if (asksForSeveral(fields)) {
      throw new InputError("multiSelect asks for several picks, and this tool takes one. Use ask_user_multiple.");
    }
    return fields;
  },
  submission: (input) => ({ spec: { ...input, kind: "choice", multiple: false } }),
});

export const multipleChoice = defineRequestArguments({
  input: multipleArguments,
  reshape: reshapeChoice,
  submission: (input) => ({ spec: { ...input, kind: "choice", multiple: true } }),
});
