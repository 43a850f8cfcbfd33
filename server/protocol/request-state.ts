/** Where a request stands with its agent. docs/architecture.md draws how it moves between these. */
export type RequestState =
  /** Open, and an answer would reach the agent at once. */
  | "awaited"
  /** Open. The agent is there, and will hear the answer at its next call. */
  | "unawaited"
  /** Open, and its agent has gone. */
  | "abandoned"
  /** Settled. The agent is there, and has not heard yet. */
  | "saved"
  /** Settled, and its agent went before it heard. */
  | "uncollected"
  /** Settled, and the agent has heard, or needs not hear. */
  | "delivered";

interface Facts {
  isSettled: boolean;
  isHeard: boolean;
  isAgentPresent: boolean;
  isListenedFor: boolean;
}

export function stateOf({ isSettled, isHeard, isAgentPresent, isListenedFor }: Facts): RequestState {
  if (isHeard) return "delivered";
  if (isSettled) return isAgentPresent ? "saved" : "uncollected";
  if (isListenedFor) return "awaited";
  return isAgentPresent ? "unawaited" : "abandoned";
}

/** Open, with an agent there to hear the answer. */
export const isAsked = (state: RequestState) => state === "awaited" || state === "unawaited";

export const hasLostAgent = (state: RequestState) => state === "abandoned" || state === "uncollected";
