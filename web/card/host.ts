import type { ReadonlySignal } from "@preact/signals";
import { createContext } from "preact";
import type { DraftEdit, PageParams, PageResult, SessionView, Summary } from "../../server/protocol/page-calls.ts";
import type { Agent, Attachment, Draft } from "../../server/protocol/records.ts";

/** Everything that a card needs from outside itself. The window supplies one, and a test can supply its own. */
export interface CardHost {
  readonly connected: ReadonlySignal<boolean>;
  /** The latest that is known of a request. It reads a signal, so its caller is redrawn on a change. */
  summaryOf(id: string): Summary | undefined;
  /** Short names for an agent and its project, which differ from those of every other. */
  labelsOf(agent: Agent): { name: string; fullName?: string; project: string };
  /** What an agent is doing, if it is a live session. */
  sessionOf?(agent: Agent): SessionView | undefined;
  /** What brings an agent's terminal before the person, where this page can do that. */
  wayToTerminal?(agent: Agent): (() => void) | undefined;
  answer(params: PageParams<"answer">): Promise<PageResult<"answer">>;
  explain(params: PageParams<"explain">): Promise<unknown>;
  dismiss(id: string): Promise<unknown>;
  /** Deletes an answer that no agent has collected, with its request. */
  discard?(id: string): Promise<unknown>;
  saveEdits(id: string, edits: DraftEdit[]): Promise<Draft>;
  /** The browser's copy of the edits that the hub has yet to save. The last release kept a whole draft there. */
  readLocalEdits(id: string): DraftEdit[] | Draft | undefined;
  writeLocalEdits(id: string, edits: DraftEdit[] | undefined): void;
  upload(file: File, owner: string): Promise<Attachment>;
  /** Keeps a file in the browser until `uploaded` has settled, in case the window closes first. */
  keepFile?(owner: string, file: File, uploaded: Promise<unknown>): void;
  /** The card needs another width than before, as for comparing previews. */
  layoutChanged?(): void;
  /** Gives the focus to a box outside the card, if the person was last typing there. */
  resumeTyping?(): void;
  /** Shows an error that has no place in the card. */
  reportFault(error: unknown): void;
}

export const HostContext = createContext<CardHost | undefined>(undefined);
