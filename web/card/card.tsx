import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { armed, disarm } from "./arming.ts";
import { connectFocus, recoverFocus } from "./focus.ts";
import { Heading } from "./heading.tsx";
import { LiveCardContext, useHost } from "./hooks.ts";
import { loadLaterParts, Result } from "./later-parts.tsx";
import type { LiveCard } from "./live-card.ts";
import { onDemand } from "./on-demand.tsx";
import { liveCards } from "./pictures/open.ts";
import { viewOf } from "./views.ts";

const Asked = onDemand(async () => (await import("./asked.tsx")).Asked);

/** For a card that was settled before it was opened, as from History. */
function ResultWithQuestion() {
  return (
    <>
      <Result />
      <Asked />
    </>
  );
}

export function Card({ liveCard }: { liveCard: LiveCard }) {
  const { connected, reportFault, resumeTyping } = useHost();
  const main = useRef<HTMLElement>(null);
  const openedSettled = useMemo(() => !liveCard.isOpen.peek(), [liveCard]);
  const { Ask, Settled = openedSettled ? ResultWithQuestion : Result, heading } = viewOf(liveCard.content.spec.kind);
  const { status } = liveCard.card.value.summary;
  const isSending = liveCard.isOpen.value && liveCard.sending.value;
  const showsDraft = liveCard.isOpen.value || liveCard.interrupted.value;

  useLayoutEffect(() => {
    const card = main.current as HTMLElement;
    disarm();
    liveCards.set(card, liveCard);
    // A click or a scroll keeps the card on show. Explain does not, since the agent may reply with another question.
    const touch = ({ target }: Event) => (target as Element).closest(".explain, .dock button") || liveCard.touch();
    for (const type of ["click", "wheel"]) card.addEventListener(type, touch, { passive: true });
    resumeTyping?.();
    return connectFocus(card, liveCard);
  }, []);

  useLayoutEffect(() => {
    // The timer waits for the controls that were disabled to be redrawn, since only then can one take the focus.
    const timer = setTimeout(recoverFocus, 0, main.current as HTMLElement, liveCard);
    return () => clearTimeout(timer);
  }, [showsDraft, liveCard.locked.value, armed.value]);

  // These load ahead of need, since the hub may be away by the time that there is an outcome to show.
  const mayNeedLaterParts = liveCard.touched.value && connected.value;
  useEffect(() => {
    if (mayNeedLaterParts) loadLaterParts().catch(reportFault);
  }, [mayNeedLaterParts]);

  return (
    <LiveCardContext.Provider value={liveCard}>
      <main ref={main} class="card" data-status={status} data-sending={isSending || undefined}>
        {showsDraft ? (
          <Ask />
        ) : (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
          <div class="scroll" tabIndex={0}>
            <div class="sheet">
              <Heading title={heading} />
              <Settled />
            </div>
          </div>
        )}
      </main>
    </LiveCardContext.Provider>
  );
}
