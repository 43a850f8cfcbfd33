import * as z from "zod";
import { lastJsonLines } from "../shared/json-lines.ts";

/** One turn can be long, and its settings stand at its start. */
const TAIL_BYTES = 32 * 1024 * 1024;

const turnContext = z.object({
  type: z.literal("turn_context"),
  payload: z.object({ approvals_reviewer: z.string().nullish() }),
});

/** Codex runs the hook before its automatic reviewer, and only its log of the session says whether that is on. */
export async function hasAutomaticReviewer(rollout: string | null | undefined): Promise<boolean> {
  const turns = await lastJsonLines(rollout ?? "", turnContext, { bytes: TAIL_BYTES, holding: '"turn_context"' });
  return (turns.at(-1)?.payload.approvals_reviewer ?? "user") !== "user";
}
