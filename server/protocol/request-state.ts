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

/** Open, with an agent there to hear the answer. */
export const isAsked = (state: RequestState) => state === "awaited" || state === "unawaited";

export const hasLostAgent = (state: RequestState) => state === "abandoned" || state === "uncollected";
