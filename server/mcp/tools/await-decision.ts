import * as z from "zod";
import { wait } from "../../asker/calls.ts";
import { defineTool, waitingAtMost } from "../tool.ts";

export const awaitDecision = defineTool({
  name: "await_decision",
  use: "go on waiting, give an explanation, or read an answer again",
  description:
    "Go on waiting for a pending popask request, or read its answer again. Returns what the asking tool would. " +
    "Without `id`, waits for your next update. While the result is pending, do as `next` says; never answer for the user.",
  input: z.object({
    id: z.string().optional(),
    explanation: z.string().optional().describe("Markdown, when the user asked for one"),
    timeout_s: z.number().min(0).optional().describe("0 only looks. Default: as long as possible"),
  }),
  example: { id: "r0123456789abcdef" },
  run: ({ timeout_s, id, explanation }, caller) =>
    wait(waitingAtMost(caller, timeout_s), { id: id?.trim(), explanation }),
});
