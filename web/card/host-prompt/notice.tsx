import { useLiveCard } from "../hooks.ts";
import { useHost } from "../host.ts";

/** On an open card that stands for one of a host's own prompts: where else it can be answered. */
export function TerminalNotice() {
  const host = useHost();
  const liveCard = useLiveCard();
  const { id, agent, prompt } = liveCard.summary.value;
  if (!prompt || !liveCard.isOpen.value) return null;
  async function leaveToTerminal(): Promise<void> {
    // The window closes once the prompt is withdrawn, so the terminal is called for first.
    host.wayToTerminal?.(agent)?.();
    await host.dismiss(id);
  }
  return (
    <p class="note">
      {prompt.inTerminal
        ? "This prompt is also in the terminal, and the first answer wins."
        : "The terminal shows no prompt while this card is open."}{" "}
      <button type="button" class="link" onClick={() => leaveToTerminal().catch(host.reportFault)}>
        Answer in the terminal
      </button>
    </p>
  );
}
