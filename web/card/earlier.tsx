import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Round } from "../../server/protocol/page-calls.ts";
import { decidedByPerson } from "../../server/protocol/records.ts";
import { useLiveCard } from "./hooks.ts";
import { Said } from "./outcome.tsx";
import { STATUS_WORDS } from "./status-words.ts";
import { Inline } from "./text.tsx";
import "./earlier.css";

/** The rounds that led to this request. `asked` draws a round's question where its title is not enough. */
export function Earlier({ asked }: { asked?(round: Round): ComponentChildren }) {
  const rounds = useLiveCard().content.earlier.filter(({ outcome }) => !outcome?.replacedBy);
  const list = useRef<HTMLOListElement>(null);
  // They scroll in a box of their own, so that the asker and the current question stay in view.
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), []);
  if (rounds.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
    <ol ref={list} tabIndex={0} class="earlier stack loose framed" aria-label="Earlier in this thread">
      {rounds.map((round) => (
        <li key={round.id} class="stack loose">
          {asked?.(round) || (
            <p dir="auto">
              <Inline text={round.title} />
            </p>
          )}
          <div class={round.outcome && decidedByPerson(round.outcome.status) ? "reply stack" : "note"}>
            <Said
              answerText={round.answerText || STATUS_WORDS[round.outcome?.status ?? "pending"]}
              outcome={round.outcome}
            />
          </div>
        </li>
      ))}
    </ol>
  );
}
