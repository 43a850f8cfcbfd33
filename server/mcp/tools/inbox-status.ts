import { agentArguments } from "../../client/arguments/read.ts";
import { peek } from "../../client/calls.ts";
import { defineTool } from "../tool.ts";

export const inboxStatus = defineTool({
  name: "inbox_status",
  use: "late answers and messages, before you finish",
  description:
    "List your open requests and those that earlier agents left in this project (collect one with await_decision), " +
    "with any `updates`: late answers, and messages from the user. Does not block.",
  input: agentArguments.pick({ conversation_id: true }),
  example: {},
  run: (_input, caller) => peek(caller),
});
