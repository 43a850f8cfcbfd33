import { attachmentLines } from "../../client/update-text.ts";
import { annotationsText } from "../../protocol/annotation-text.ts";
import type { Result } from "../../protocol/results.ts";

/** All that the person wrote or attached beside their decision, as text for the model. */
export function personsWords({ comments, annotations, attachments }: Result): string {
  return [comments, annotationsText(annotations), ...attachmentLines(attachments)].filter(Boolean).join("\n\n");
}

const withWords = (opening: string, result: Result) => {
  const words = personsWords(result);
  return words ? `${opening} They wrote:\n${words}` : opening;
};

export const refusalText = (result: Result) => withWords("The user rejected this. Do not carry it out.", result);

export const skipText = (result: Result) =>
  withWords("The user chose not to answer. Do not ask the same again.", result);

export function planRefusalText(result: Result): string {
  const opening = "The user did not approve the plan. Stay in plan mode.";
  const edit = result.diff && `They edited the plan like this:\n${result.diff}`;
  return [withWords(opening, result), edit].filter(Boolean).join("\n\n");
}

export function explainText({ id, explainMessage }: Result): string {
  return (
    `${explainMessage} The question is still open in their popask window, so do not ask it again. ` +
    `Call popask's await_decision tool with id "${id}" and your answer as \`explanation\`. That call returns their choice.`
  );
}
