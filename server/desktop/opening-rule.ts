import type { HostPrompt } from "../protocol/host-prompt.ts";
import { SECOND } from "../protocol/limits.ts";
import type { WindowSettings } from "../protocol/window-settings.ts";

/** This long without a key or a move of the mouse counts as a pause in the person's input. */
const INPUT_PAUSE = 1.5 * SECOND;
const NOTIFY_AFTER = 4 * SECOND;

/** Where a request comes from, as far as that changes when its window may open. */
export type Origin = "person" | "agent" | "permission_also_in_terminal" | "prompt_blocking_terminal";

export function originOf(startedByPerson: boolean, prompt?: Pick<HostPrompt, "topic" | "inTerminal">): Origin {
  if (!prompt) return startedByPerson ? "person" : "agent";
  if (!prompt.inTerminal) return "prompt_blocking_terminal";
  return prompt.topic === "permission" ? "permission_also_in_terminal" : "agent";
}

/** Times are in milliseconds since 1970, and spans in milliseconds. */
export interface Situation extends WindowSettings {
  origin: Origin;
  now: number;
  wantedSince: number;
  pausedUntil: number;
  /** How long the person has made no input. Absent until it has been read. */
  idleFor?: number | "unknown";
}

export type Opening =
  | { action: "open" }
  | { action: "read_idle_time" }
  /** The host shows nothing while its prompt waits here, so the prompt goes back to the terminal. */
  | { action: "give_back" }
  | { action: "hold"; until: number; notify: boolean };

/** Decides whether a window that is needed may take the keyboard now. */
export function decideOpening(situation: Situation): Opening {
  const { origin, mode, now, wantedSince, pausedUntil, permissionDelay, idleFor } = situation;
  const blocksTerminal = origin === "prompt_blocking_terminal";
  const hold = (until: number, notify: boolean): Opening =>
    blocksTerminal ? { action: "give_back" } : { action: "hold", until, notify };

  if (origin === "person") return { action: "open" };
  const delay = origin === "permission_also_in_terminal" ? permissionDelay : 0;
  const earliest = Math.max(wantedSince + delay, pausedUntil);
  if (now < earliest) return hold(earliest, false);
  if (mode === "quiet") return hold(Infinity, true);
  if (mode === "now") return { action: "open" };
  if (idleFor === undefined) return { action: "read_idle_time" };
  if (idleFor === "unknown" || idleFor >= INPUT_PAUSE) return { action: "open" };

  const pauseComplete = now + INPUT_PAUSE - idleFor;
  // Someone who stopped typing just before the prompt came is not busy, so even a blocking prompt waits out their pause.
  const hasTypedSince = now - idleFor > earliest;
  if (!hasTypedSince) return { action: "hold", until: pauseComplete, notify: false };
  return hold(pauseComplete, now - earliest >= NOTIFY_AFTER);
}
