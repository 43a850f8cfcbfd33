import { useLiveCard } from "./hooks.ts";
import { onDemand } from "./on-demand.tsx";

// What a card shows only after something has happened to it, or only for a host's prompt.

export const Result = onDemand(async () => (await import("./outcome.tsx")).Result);
export const Interruption = onDemand(async () => (await import("./outcome.tsx")).Interruption);
export const ReplacedWords = onDemand(async () => (await import("./replaced-words.tsx")).ReplacedWords);
export const Quotation = onDemand(async () => (await import("./words.tsx")).Quotation);
export const TerminalNotice = onDemand(async () => (await import("./host-prompt/notice.tsx")).TerminalNotice);
export const Thread = onDemand(async () => (await import("./picker/thread.tsx")).Thread);

/** What the agent explained without being asked about an option. */
export function Remarks() {
  const remarks = useLiveCard().card.value.thread.filter(({ about }) => !about);
  return remarks.length > 0 ? <Thread explanations={remarks} /> : null;
}

export function loadLaterParts(): Promise<unknown> {
  return Promise.all([Result, Interruption, Thread].map((part) => part.load()));
}
