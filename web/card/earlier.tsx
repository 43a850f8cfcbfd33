import type { ComponentChildren } from "preact";
import type { Round } from "../../server/protocol/page-calls.ts";
import { STATUS_WORDS } from "./format.ts";
import { useSession } from "./hooks.ts";
import { Said } from "./outcome.tsx";
import { Inline } from "./text.tsx";

/** The rounds that led to this request. `asked` draws a round's question where its title is not enough. */
export function Earlier({ asked }: { asked?(round: Round): ComponentChildren }) {
  const rounds = useSession().content.earlier.filter(({ outcome }) => !outcome?.replacedBy);
  if (rounds.length === 0) return null;
  return (
    <ol class="earlier" aria-label="Earlier in this thread">
      {rounds.map((round) => (
        <li key={round.id}>
          {asked?.(round) || (
            <p dir="auto">
              <Inline text={round.title} />
            </p>
          )}
          <div class="reply">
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
