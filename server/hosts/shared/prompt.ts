import type { HostChoices, HostPrompt } from "../../protocol/host-prompt.ts";
import type { Spec } from "../../protocol/kinds/index.ts";
import type { Result } from "../../protocol/results.ts";
import type { Session } from "../../protocol/session.ts";
import type { HookInput } from "./hook-format.ts";

/** What a host's prompts.ts exports. It gives `undefined`, or throws, for input that must be left to the host. */
export type ReadPrompt = (input: HookInput) => Prompt | undefined | Promise<Prompt | undefined>;

/** One of a host's own prompts as a card, and the way back from the person's answer to the host's format. */
export interface Prompt extends Omit<HostPrompt, "call"> {
  projects: string[];
  /** Any JSON that tells this tool call from others. */
  call: unknown;
  /** Names the call to its model in words that are safe to keep, such as `your Bash call "Run the tests"`. */
  callName?: string;
  spec: Spec;
  /** Resolves when the host shows, other than through a hook, that it has had an answer of its own. */
  answeredElsewhere?(session: Session): Promise<void>;
  /** Resolves when a file that the card was made from has changed. */
  outdated?(): Promise<void>;
  /** What to print for the host. It is called only when the person has decided or pressed Explain. */
  decision(result: Result, choices: HostChoices): object;
}

/** The part of a prompt that depends on what is asked, and not on who asks. */
export type Card = Omit<Prompt, "session" | "projects" | "call" | "inTerminal" | "reachesModel">;
