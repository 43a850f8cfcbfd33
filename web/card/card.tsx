import { useLayoutEffect, useRef } from "preact/hooks";
import { decidedByPerson } from "../../server/protocol/records.ts";
import { disarm, isTextField } from "./arming.ts";
import { isEmpty } from "./drafts.ts";
import { Heading } from "./frame.tsx";
import { SessionContext } from "./hooks.ts";
import { Result } from "./outcome.tsx";
import type { Session } from "./session.ts";
import { viewOf } from "./views.ts";

/** A draft stays on show when its request was settled from elsewhere, so that nothing typed is taken away. */
function showsDraft(session: Session): boolean {
  const { outcome } = session.card.value;
  if (!outcome) return true;
  if (session.won.value !== undefined) return !session.won.value;
  if (!decidedByPerson(outcome.status)) return !isEmpty(session.draft);
  return session.edited && !session.sending.value;
}

export function Card({ session }: { session: Session }) {
  const main = useRef<HTMLElement>(null);
  const { Ask, Settled = Result, heading } = viewOf(session.content.spec.kind);
  const { status } = session.card.value.summary;

  useLayoutEffect(() => {
    disarm();
    // Reading is touching too. Explain is not: the agent may answer it with another question.
    const touch = ({ target }: Event) => (target as Element).closest(".explain, .dock button") || session.touch();
    for (const type of ["click", "wheel"]) main.current?.addEventListener(type, touch, { passive: true });
    if (isTextField(document.activeElement)) return;
    const start = ["[data-start]", ".scroll[tabindex]"].map((selector) =>
      main.current?.querySelector<HTMLElement>(selector),
    );
    // The question is read from its top, even when the first control is further down.
    start.find(Boolean)?.focus({ preventScroll: true });
  }, []);

  return (
    <SessionContext.Provider value={session}>
      <main ref={main} class="card" data-status={status}>
        {showsDraft(session) ? (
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
    </SessionContext.Provider>
  );
}
