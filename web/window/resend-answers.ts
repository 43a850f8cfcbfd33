import type { PageParams, Summary } from "../../server/protocol/page-calls.ts";
import { call, onEvent } from "../transport/socket.ts";
import { reportFault } from "./faults.ts";

/** The hub keeps a secret only in memory. So until an answer is delivered, each new hub is sent it again. */
const undelivered = new Map<string, PageParams<"answer">>();

export async function sendAnswer(params: PageParams<"answer">) {
  const accepted = await call("answer", params);
  if (accepted === true) undelivered.set(params.id, params);
  return accepted;
}

function resend(requests: Summary[]): void {
  for (const [id, params] of undelivered) {
    const isOwed = requests.some((request) => request.id === id && request.state !== "delivered");
    if (isOwed) call("answer", params).catch(reportFault);
    else undelivered.delete(id);
  }
}

onEvent((event) => {
  if (event.event === "snapshot") resend(event.requests);
  if (event.event === "request" && event.summary.state === "delivered") undelivered.delete(event.summary.id);
});
