import type { CallEnd } from "../../protocol/host-prompt.ts";
import type { SessionEvent } from "../../protocol/session.ts";
import { type HookFormat, type HookInput, promptEvent, strings } from "../shared/hook-format.ts";

const ASKED = ["question.asked", "permission.asked"];

function changeOf({ type, properties }: HookInput): SessionEvent | undefined {
  const { text, message, failed } = Object(properties);
  if (type === "turn.started") return promptEvent(text);
  if (type === "turn.ended") return { type: "stop", message: strings(message)[0], failed: failed === true };
  return type === "session.ended" ? { type: "end" } : undefined;
}

function endOf({ type, properties, isOwnReply }: HookInput): CallEnd {
  if (type === "reply.failed") return "reply_failed";
  if (isOwnReply) return "as_answered";
  return type === "question.rejected" || Object(properties).reply === "reject" ? "refused" : "ran";
}

/** The input is an event as relay.ts passes it on. */
export const hook: HookFormat = {
  isPrompt: ({ type }) => ASKED.includes(String(type)),
  read(input) {
    const { sessionID, requestID } = Object(input.properties);
    const [session, subagent] = strings(input.parent, sessionID);
    const callEnd = typeof requestID === "string" ? { call: requestID, end: endOf(input) } : undefined;
    return { session, subagent, projects: strings(input.directory), change: changeOf(input), callEnd };
  },
  waitsInBackground: true,
  wake: async (wake) => console.log(JSON.stringify({ wake })),
};
