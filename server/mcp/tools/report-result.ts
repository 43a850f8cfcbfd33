import * as z from "zod";
import { report } from "../../asker/calls.ts";
import { defineTool } from "../tool.ts";

export const reportResult = defineTool({
  name: "report_result",
  use: "how an approved action went, or to withdraw a request",
  description:
    "Tell the user how an approved action went (executed, execute_failed), or take back any open request that no " +
    "longer matters (withdrawn). If they had answered it already, that answer is returned.",
  input: z.object({
    id: z.string(),
    status: z.enum(["executed", "execute_failed", "withdrawn"]),
    detail: z.string().optional(),
  }),
  example: { id: "r0123456789abcdef", status: "executed", detail: "Pushed v2.0.0" },
  run: (input, caller) => report(caller, input),
});
