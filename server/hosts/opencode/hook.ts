import { type HookFormat, SKIPPED, strings } from "../shared/hook-format.ts";

const ASKED = ["question.asked", "permission.asked"];

/** The input is an opencode event, as plugin.ts passes it on. */
export const hook: HookFormat = {
  read({ type, properties, directory }) {
    const { sessionID, requestID, reply, answers } = Object(properties);
    if (typeof requestID !== "string") return undefined;
    // A Skip with a comment goes as a reply, which opencode then reports like any answer.
    const isSkip = strings(answers?.[0])[0]?.startsWith(SKIPPED);
    const allowed = type !== "question.rejected" && reply !== "reject" && !isSkip;
    return {
      session: strings(sessionID)[0],
      projects: strings(directory),
      ended: { what: "call", call: requestID, allowed },
    };
  },
  isPrompt: ({ type }) => ASKED.includes(String(type)),
};
