import { formRequest } from "../../asker/arguments/form.ts";
import { defineTool, submitting } from "../tool.ts";

export const requestUserInput = defineTool({
  name: "request_user_input",
  use: "several questions, typed fields, or a question you can work past on an assumption",
  description:
    "Ask the user several questions or typed fields in one popup; it blocks unless every question has an " +
    "`assumption`. Assume when a wrong guess is cheap to undo: the call returns at once, you keep working, and the " +
    "answer comes in `updates` of a later result (check inbox_status before you finish). Wait, with " +
    "`waits_for_answer`, when there is no sensible default or the step is irreversible. Each of `answers` has a " +
    "`value`, or is `confirmed` (assumption accepted) or `skipped` (not consent). Ask for a password " +
    "or key with type `secret`: you get a `secret_file` to pass to commands; never read or print it. If pending, " +
    "do as `next` says.",
  example: {
    questions: [
      { question: "Which region?", options: [{ label: "EU" }, { label: "US" }], assumption: "EU" },
      { question: "Launch date?", type: "date", min: "tomorrow" },
    ],
  },
  ...submitting(formRequest),
});
