import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { InputError } from "../../protocol/errors.ts";
import { blocks, formArguments } from "../../protocol/kinds/form.ts";
import { completeQuestions } from "../../protocol/kinds/questions.ts";
import { asksForSeveral, checkNoUnreadChoices, offeredChoices, questionsIn } from "./question-shapes.ts";
import { defineRequestArguments } from "./read.ts";
import { ALIASES, asBoolean, decoded, type Fields, field, isFields } from "./repair.ts";

/** `when` has no fixed fields, so the general repair does not look into it. */
function withConditionsDecoded(sent: unknown): unknown {
  return isFields(sent) && sent.when !== undefined ? { ...sent, when: decoded(sent.when) } : sent;
}

function asQuestion(sent: unknown, index: number): unknown {
  if (!isFields(sent)) return sent;
  const place = `questions[${index}].`;
  const question: Fields = { ...sent, options: offeredChoices(sent, place) };
  if (question.options === undefined) checkNoUnreadChoices(sent, place);
  else if (asksForSeveral(question)) question.type = "multi_choice";
  if (asBoolean(field(question, "secret", "is_secret", "password")) === true) question.type = "secret";
  if (question.type === "multi_choice") question.initial = decoded(field(question, "initial", "initial_values"));
  if (asBoolean(question.waits_for_answer) === false) delete question.waits_for_answer;
  if (typeof question.assumption === "boolean") question.assumption = question.assumption ? "Yes" : "No";
  if (Array.isArray(question.options)) question.options = question.options.map(withConditionsDecoded);
  return withConditionsDecoded(question);
}

const lacksChoices = (question: unknown) => !isFields(question) || offeredChoices(question) === undefined;

/** Choices beside the list of questions can only be meant for a question that is alone and has none. */
function withOuterChoices(fields: Fields, questions: unknown[]): unknown[] {
  const options = offeredChoices(fields);
  if (options === undefined) {
    // A model's own `answers` are never choices, and are dropped.
    if (questions.some(lacksChoices)) checkNoUnreadChoices({ ...fields, answers: undefined });
    return questions;
  }
  const [only, ...others] = questions;
  const question = isFields(only) ? only : { question: only };
  if (others.length > 0 || !isDeepStrictEqual(offeredChoices(question) ?? options, options)) {
    throw new InputError("options stands outside questions. Put it inside, to say which question it belongs to.");
  }
  const allow_other = field(fields, "allow_other", ...(ALIASES.allow_other ?? []));
  return [{ allow_other, multiple: asksForSeveral(fields), ...question, options }];
}

function reshape(fields: Fields): Fields {
  const questions = field(fields, "questions", "fields");
  if (typeof questions === "string" && decoded(questions) === questions) return fields;
  if (questions !== undefined) {
    return { ...fields, questions: withOuterChoices(fields, questionsIn(questions)).map(asQuestion) };
  }
  const words = field(fields, "question", "prompt");
  if (words === undefined) return fields;
  // One question without its list: its words must not show a second time as the form's own.
  const { question: _question, prompt: _prompt, description: _description, header: _header, ...form } = fields;
  const { title: _title, answers: _answers, ...question } = fields;
  return { ...form, questions: [asQuestion(question, 0)] };
}

type Asked = z.infer<typeof formArguments>["questions"][number];

/** A yes or no question can show two labels of its own. With any other number of them it is a choice. */
function withOptionsShown(asked: Asked): Asked {
  const hasOwnWords = asked.options?.some(({ label }) => !/^(yes|no)$/i.test(label.trim()));
  return asked.type === "yes_no" && hasOwnWords && asked.options?.length !== 2 ? { ...asked, type: "choice" } : asked;
}

export const formRequest = defineRequestArguments({
  input: formArguments.extend({
    request_key: z.string().optional().describe("Same key, same request"),
    follows: z.string().optional().describe("Id of the request that this one clarifies"),
  }),
  reshape,
  submission({ request_key, follows, ...input }) {
    const questions = completeQuestions(input.questions.map(withOptionsShown), new Date());
    const spec = { ...input, kind: "form" as const, questions };
    return { spec, follows, key: request_key, blocks: blocks(spec) };
  },
});
