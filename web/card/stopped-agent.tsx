import type { SessionView } from "../../server/protocol/page-calls.ts";
import type { Agent } from "../../server/protocol/records.ts";
import { LinkButton } from "./buttons.tsx";
import { useHost } from "./hooks.ts";

const WAKE_WORDS = {
  ready: "",
  sent: "A wake-up has been sent.",
  ignored: "It was woken, and stopped again without reading this. Prompt it in its terminal.",
  none: "It has stopped and cannot be woken from here. Prompt it in its terminal.",
};

/** What there is to say of a stopped agent, beside an answer or a message that it has not read. */
export function wakeWords(session: SessionView | undefined): string {
  return session?.reportsTurns && session.state !== "working" ? WAKE_WORDS[session.wake] : "";
}

/** Draws nothing where the agent's terminal cannot be reached. */
export function GoToTerminal({ agent, describedBy }: { agent: Agent; describedBy?: string }) {
  const goToTerminal = useHost().wayToTerminal?.(agent);
  if (!goToTerminal) return null;
  return <LinkButton label="Go to terminal" aria-describedby={describedBy} onClick={goToTerminal} />;
}
