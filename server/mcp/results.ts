import type { CallToolResult } from "@modelcontextprotocol/server";
import type { CallResult } from "../asker/calls.ts";
import type { HubClient } from "../asker/hub-client.ts";
import { InputError, messageOf } from "../protocol/errors.ts";
import type { Result } from "../protocol/results.ts";
import { feedbackText } from "./feedback-text.ts";
import { imageBlocks } from "./image-blocks.ts";
import { nextStep } from "./next-step.ts";
import type { Tool } from "./tool.ts";

function withGuidance(answer: CallResult, hub: HubClient): Result {
  const { result, kind } = answer;
  if (result.status !== "pending") return result;
  const url = answer.unseen ? hub.url(result.id) : undefined;
  const waitAgain = result.id ? "call await_decision with this id" : "call await_decision again";
  const resume = kind === "feedback" ? "call interactive_feedback again with the same summary to resume" : waitAgain;
  const hasInbox = hub.settings.tools?.includes("inbox_status") ?? true;
  return { ...result, ...(url && { url }), next: nextStep(answer, { url, resume, hasInbox }) };
}

/** Clients show the model either the text or the structured content, so each is complete. */
export function toolResult(answer: CallResult, hub: HubClient): CallToolResult {
  const result = withGuidance(answer, hub);
  const images = imageBlocks(answer.attachments);
  if (answer.kind === "feedback") {
    return { content: [{ type: "text", text: feedbackText(result, answer.earlierRound) }, ...images] };
  }
  return { content: [{ type: "text", text: JSON.stringify(result) }, ...images], structuredContent: result };
}

export function errorResult(error: unknown, name: string, tool?: Tool): CallToolResult {
  const example = tool && error instanceof InputError ? ` A valid call: ${name}(${JSON.stringify(tool.example)})` : "";
  return { isError: true, content: [{ type: "text", text: `${name}: ${messageOf(error)}${example}` }] };
}
