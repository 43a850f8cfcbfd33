import type { PopaskHome } from "../lib/built.ts";

/** What the parts of one soak share. */
export interface Run {
  home: PopaskHome;
  random(): number;
  /** Whether the questions, kills and stalls are still going on. */
  goesOn(): boolean;
}

/** How much a part did, and how often each thing went wrong. */
export interface Counts {
  done: Record<string, number>;
  faults: Record<string, number>;
}
