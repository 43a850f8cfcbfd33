import type { PlainValue } from "./form/question.ts";

/** An answer that the hub wants its script to check before it stands. */
export interface Validation {
  id: string;
  submission: string;
  values: Record<string, PlainValue>;
}

/** What a script says against an answer, each with its question's id. None means that it stands. */
export type Objections = { question: string; message: string }[];

/** Seconds that a script's `validate` may take. */
export const VALIDATE_WITHIN = 10;
