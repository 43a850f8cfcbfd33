import type { CallResult } from "../asker/calls.ts";
import { forwardCommand } from "../desktop/window.ts";
import { MINUTE } from "../protocol/limits.ts";

/** After this long with no sign of the person, the agent is told to stop waiting. */
const PATIENCE = 30 * MINUTE;

interface Situation {
  url?: string;
  /** How to resume the wait. */
  resume: string;
  hasInbox: boolean;
}

function step(
  { result, quietFor = 0, hubStopped, willWake }: CallResult,
  { url, resume, hasInbox }: Situation,
): string {
  const endTurn = "in chat and end your turn";
  const forward = url && forwardCommand(url);
  const link = forward ? `\`url\` and the command that makes it work over SSH (\`${forward}\`)` : "`url`";
  if (hubStopped) return `popask was stopped; say so ${endTurn}, as the request is kept`;
  switch (result.reason) {
    case "window_closed":
      return `the person closed the window; say so ${endTurn}, as the request stays open (await_decision would show it again)`;
    case "not_seen":
      return `no window opened; show the person ${link}, then ${resume}`;
    case "explanation_requested":
      return "call await_decision with this id and your answer to `explainMessage` as `explanation`";
    case "message_waiting":
      return `the person wrote to you; act on \`updates\`${result.id ? ", and the question is still open for await_decision" : ""}`;
    case "not_waited":
      return `carry on, and check ${hasInbox ? "inbox_status" : "await_decision"} before you finish${url ? `; mention ${link} in case no window opened` : ""}`;
    default:
      if (willWake)
        return `the question stays open, and popask will wake you when it is answered; say so ${endTurn} now${url ? `, and mention ${link}` : ""}`;
      if (quietFor >= PATIENCE) return `there has been no sign of the person for a long time; tell them ${endTurn}`;
      return url ? `show the person ${link} if you have not yet, then ${resume}` : resume;
  }
}

/** One sentence for a pending result: that nothing is decided, and what to do. */
export function nextStep(answer: CallResult, situation: Situation): string {
  return `Nothing is decided yet: ${step(answer, situation)}.`;
}
