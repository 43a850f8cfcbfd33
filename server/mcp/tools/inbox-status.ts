import * as z from "zod";
import { agentArguments } from "../../asker/arguments/read.ts";
import { peek } from "../../asker/calls.ts";
import { defineTool } from "../tool.ts";

export const inboxStatus = defineTool({
  name: "inbox_status",
  use: "late answers and messages, before you finish; with `query`, earlier decisions, before you ask again",
  description:
    "List your open requests and those that earlier agents left in this project (collect one with await_decision), " +
    "with any `updates`: late answers, and messages from the user. Before you ask what may have been decided " +
    "already, look it up with `query`. Does not block.",
  input: agentArguments.pick({ conversation_id: true }).extend({
    query: z
      .string()
      .max(500, "is over 500 characters")
      .optional()
      .describe("Words to find in this project's earlier `decisions`; * for the latest"),
  }),
  example: { query: "test runner" },
  run: ({ query }, caller) => peek(caller, query),
});
