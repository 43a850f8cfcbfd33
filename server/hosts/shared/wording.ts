import { reviewText } from "../../asker/review-text.ts";
import { ANSWERED_IN_WORDS } from "../../protocol/kinds/choice.ts";
import type { Result } from "../../protocol/results.ts";

const SKIPPED = "The user chose not to answer. Do not ask the same again.";

const withWords = (opening: string, result: Result) => {
  const words = reviewText(result);
  return words ? `${opening} They wrote:\n${words}` : opening;
};

export const refusalText = (result: Result) => withWords("The user rejected this. Do not carry it out.", result);

export const skipText = (result: Result) =>
  withWords(result.note?.includes(ANSWERED_IN_WORDS) ? ANSWERED_IN_WORDS : SKIPPED, result);

export const planRefusalText = (result: Result) =>
  withWords("The user did not approve the plan. Stay in plan mode.", result);

export function explainText({ id, explainMessage }: Result): string {
  return (
    `${explainMessage} The question is still open in their popask window, so do not ask it again. ` +
    `Call popask's await_decision tool with id "${id}" and your answer as \`explanation\`. That call returns their choice.`
  );
}
