import * as z from "zod";
import { asBoolean, decoded, type Fields, field, isFields } from "../../client/arguments/repair.ts";
import { ask } from "../../client/calls.ts";
import { blocks, formArguments } from "../../protocol/kinds/form.ts";
import { completeQuestions } from "../../protocol/kinds/questions.ts";
import { defineTool } from "../tool.ts";

function asQuestion(sent: unknown): unknown {
  if (!isFields(sent)) return sent;
  const question = { ...sent };
  // Models that fill in every field send these for "none".
  for (const name of ["options", "choices"]) {
    const list = decoded(question[name]);
    if (Array.isArray(list) && list.length === 0) delete question[name];
  }
  if (asBoolean(question.waits_for_answer) === false) delete question.waits_for_answer;
  if (typeof question.assumption === "boolean") question.assumption = question.assumption ? "Yes" : "No";
  const several = asBoolean(field(question, "multi_select", "multiple", "allow_multiple")) === true;
  if (several && field(question, "options", "choices") !== undefined) question.type = "multi_choice";
  return question;
}

function reshape(fields: Fields): Fields {
  const questions = decoded(field(fields, "questions", "fields"));
  if (questions !== undefined) {
    return { ...fields, questions: Array.isArray(questions) ? questions.map(asQuestion) : asQuestion(questions) };
  }
  if (field(fields, "question") === undefined) return fields;
  // One question without its list: its words must not show a second time as the form's own.
  const { question: _question, description: _description, header: _header, ...form } = fields;
  const { title: _title, ...question } = fields;
  return { ...form, questions: [asQuestion(question)] };
}

export const requestUserInput = defineTool({
  name: "request_user_input",
  use: "several questions, typed fields, or a question you can work past on an assumption",
  description:
    "Ask the user several questions or typed fields in one popup; it blocks unless every question has an " +
    "`assumption`. Assume when a wrong guess is cheap to undo: the call returns at once, you keep working, and the " +
    "answer comes in `updates` of a later result (check inbox_status before you finish). Wait, with " +
    "`waits_for_answer`, when there is no sensible default or the step is irreversible. Each of `answers` has a " +
    "`value`, or is `confirmed` (assumption accepted) or `skipped` (not consent). If pending, do as `next` says.",
  input: formArguments.extend({
    request_key: z.string().optional().describe("Same key, same request"),
    follows: z.string().optional().describe("Id of the request that this one clarifies"),
  }),
  example: {
    questions: [
      { question: "Which region?", options: [{ label: "EU" }, { label: "US" }], assumption: "EU" },
      { question: "Launch date?", type: "date", min: "tomorrow" },
    ],
  },
  reshape,

  run({ request_key, follows, ...input }, caller) {
    const spec = { ...input, kind: "form" as const, questions: completeQuestions(input.questions, new Date()) };
    return ask(caller, { spec, follows, key: request_key, blocks: blocks(spec) });
  },
});
