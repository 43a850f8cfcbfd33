import * as z from "zod";
import { blocks, formArguments } from "../../protocol/kinds/form.ts";
import { completeQuestions } from "../../protocol/kinds/questions.ts";
import { defineRequestArguments } from "./read.ts";
import { asBoolean, decoded, type Fields, field, isFields } from "./repair.ts";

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

export const formRequest = defineRequestArguments({
  input: formArguments.extend({
    request_key: z.string().optional().describe("Same key, same request"),
    follows: z.string().optional().describe("Id of the request that this one clarifies"),
  }),
  reshape,
  submission({ request_key, follows, ...input }) {
    const spec = { ...input, kind: "form" as const, questions: completeQuestions(input.questions, new Date()) };
    return { spec, follows, key: request_key, blocks: blocks(spec) };
  },
});
