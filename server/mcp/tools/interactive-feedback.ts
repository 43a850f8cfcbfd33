import * as z from "zod";
import { offeredChoices } from "../../asker/arguments/question-shapes.ts";
import { agentArguments } from "../../asker/arguments/read.ts";
import { decoded, field } from "../../asker/arguments/repair.ts";
import { submit } from "../../asker/calls.ts";
import { InputError } from "../../protocol/errors.ts";
import { feedbackArguments } from "../../protocol/kinds/feedback.ts";
import { defineTool, waitingAtMost } from "../tool.ts";

const SHORTEST_TIMEOUT = 30;

/** The id of each agent's latest summary. The hub shows the next as its next round, unless the person pressed Done. */
const rounds = new Map<string, string>();

export const interactiveFeedback = defineTool({
  name: "interactive_feedback",
  use: "show finished work and get a free-text reply",
  description:
    "Show the user a summary of your work and wait for a free-text reply, which may include screenshots. Act on the " +
    "feedback, then call again with a new summary; stop when they skip or end the exchange. A result that starts " +
    "with [interactive_feedback TIMEOUT] is no answer: do as it says, usually call again with the same summary.",
  input: feedbackArguments.extend({
    ...agentArguments.shape,
    timeout: z.number().optional().describe("Seconds, at least 30"),
  }),
  example: { summary: "Added retries to the uploader and a test for them. Please check the back-off in `upload.ts`." },

  reshape(fields) {
    const offered = [offeredChoices(fields) ?? decoded(field(fields, "questions")) ?? []].flat();
    if (offered.length > 0)
      throw new InputError("options cannot be shown by this tool. To offer choices, use ask_user.");
    return fields;
  },

  async run({ summary, timeout }, caller) {
    const conversation = caller.agent.id;
    const seconds = timeout === undefined ? undefined : Math.max(timeout, SHORTEST_TIMEOUT);
    const spec = { kind: "feedback" as const, summary };
    const accepted = (id: string) => rounds.set(conversation, id);
    const answer = await submit(
      { ...waitingAtMost(caller, seconds), accepted },
      { spec, follows: rounds.get(conversation) },
    );
    return { ...answer, kind: "feedback" };
  },
});
