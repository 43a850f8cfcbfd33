import { approvalRequest } from "../../asker/arguments/approval.ts";
import { defineTool, submitting } from "../tool.ts";

export const requestApproval = defineTool({
  name: "request_approval",
  use: "before you send, publish, run or delete something that matters",
  description:
    "Show the user exactly what you are about to send, publish, run or delete, and wait for approval. Act only on " +
    "`status` approved, using the returned `preview` (it may be `edited_by_human`), then call report_result. " +
    "rejected, expired and withdrawn mean do not act. pending is not approval: do as `next` says. " +
    "Also for reviewing a plan or a change line by line: heed `annotations`, and on `changes_requested` revise and ask again.",
  example: { title: "Push the release tag?", preview: { format: "text", body: "git push origin v2.0.0" } },
  ...submitting(approvalRequest),
});
