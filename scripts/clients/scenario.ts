import assert from "node:assert/strict";
import type { Session } from "./session.ts";

/** One thing to see in a real client. It starts and ends with the model being asked what to do next. */
export interface Scenario {
  name: string;
  /** The others need it, so every session plays it. */
  isSetUp?: boolean;
  play(session: Session, options: { holdSeconds: number }): Promise<void>;
}

export async function assertHeard({ model }: Session, ...patterns: RegExp[]): Promise<string> {
  const heard = await model.heard();
  for (const pattern of patterns) assert.match(heard, pattern);
  return heard;
}
