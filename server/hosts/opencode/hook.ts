import { type HookFormat, strings } from "../shared/hook-format.ts";

const ASKED = ["question.asked", "permission.asked"];

/** The input is an opencode event, as plugin.ts passes it on. */
export const hook: HookFormat = {
  read({ type, properties, directory }) {
    const { sessionID, requestID, reply } = Object(properties);
    if (typeof requestID !== "string") return undefined;
    const allowed = type !== "question.rejected" && reply !== "reject";
    return {
      session: strings(sessionID)[0],
      projects: strings(directory),
      ended: { what: "call", call: requestID, allowed },
    };
  },
  isPrompt: ({ type }) => ASKED.includes(String(type)),
};
