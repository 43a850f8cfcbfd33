import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { armed, disarm } from "./arming.ts";
import { connectFocus, recoverFocus } from "./focus.ts";
import { Heading } from "./heading.tsx";
import { SessionContext } from "./hooks.ts";
import { useHost } from "./host.ts";
import { Keyboard, KeyboardContext } from "./keyboard.ts";
import { loadLaterParts, Result } from "./later-parts.tsx";
import { onDemand } from "./on-demand.tsx";
import { cardSessions } from "./pictures/open.ts";
import type { Session } from "./session.ts";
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

export function Card({ session }: { session: Session }) {
  const { connected, reportFault, resumeTyping } = useHost();
  const main = useRef<HTMLElement>(null);
  const keyboard = useMemo(() => new Keyboard(session), [session]);
  const openedSettled = useMemo(() => !session.isOpen.peek(), [session]);
  const { Ask, Settled = openedSettled ? ResultWithQuestion : Result, heading } = viewOf(session.content.spec.kind);
  const { status } = session.card.value.summary;
  const isSending = session.isOpen.value && session.sending.value;
  const showsDraft = session.isOpen.value || session.interrupted.value;

  useLayoutEffect(() => {
    const card = main.current as HTMLElement;
    disarm();
    cardSessions.set(card, session);
    // Reading keeps a card on show. Explain does not, since the agent may answer it with another question.
    const touch = ({ target }: Event) => (target as Element).closest(".explain, .dock button") || session.touch();
    for (const type of ["click", "wheel"]) card.addEventListener(type, touch, { passive: true });
    resumeTyping?.();
    return connectFocus(card, session, keyboard);
  }, []);

  useLayoutEffect(() => {
    // The controls that were disabled are redrawn after this.
    const timer = setTimeout(recoverFocus, 0, main.current as HTMLElement, keyboard);
    return () => clearTimeout(timer);
  }, [showsDraft, session.locked.value, armed.value]);

  // By the time that there is an outcome to show, the hub may be away.
  const mayNeedLaterParts = session.touched.value && connected.value;
  useEffect(() => {
    if (mayNeedLaterParts) loadLaterParts().catch(reportFault);
  }, [mayNeedLaterParts]);

  return (
    <SessionContext.Provider value={session}>
      <KeyboardContext.Provider value={keyboard}>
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
      </KeyboardContext.Provider>
    </SessionContext.Provider>
  );
}
