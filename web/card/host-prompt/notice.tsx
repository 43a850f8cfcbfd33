import { LinkButton } from "../buttons.tsx";
import { useHost, useLiveCard } from "../hooks.ts";

/** On an open card that stands for one of a host's own prompts: where else it can be answered. */
export function TerminalNotice() {
  const host = useHost();
  const liveCard = useLiveCard();
  const { id, agent, prompt } = liveCard.summary.value;
  if (!prompt || !liveCard.isOpen.value) return null;
  function leaveToTerminal(): void {
    // The window closes once the prompt is withdrawn, so the terminal is brought up first.
    host.wayToTerminal?.(agent)?.();
    host.dismiss(id).catch(host.reportFault);
  }
  return (
    <p class="note">
      {prompt.inTerminal
        ? "This prompt is also in the terminal, and the first answer wins."
        : "The terminal shows no prompt while this card is open."}{" "}
      <LinkButton label="Answer in the terminal" onClick={leaveToTerminal} />
    </p>
  );
}
