import { useLayoutEffect, useRef } from "preact/hooks";
import type { Explanation } from "../../../server/protocol/records.ts";
import { hasLostAgent } from "../../../server/protocol/request-state.ts";
import { useLiveCard } from "../hooks.ts";
import { Markdown } from "../text.tsx";
import { Words } from "../words.tsx";
import "./thread.css";

function Waiting({ explanation }: { explanation: Explanation }) {
  const { agent, state } = useLiveCard().summary.value;
  if (explanation.closed)
    return <p class="note">{agent.name} went on without explaining here. It may have answered in its chat.</p>;
  if (hasLostAgent(state))
    return <p class="note">{agent.name} has gone. The next agent to take this up gets your question.</p>;
  return (
    <p class="state live">
      {explanation.told ? `${agent.name} is explaining…` : `Waiting for ${agent.name} to hear this…`}
    </p>
  );
}

/** The person's questions about one option, and what the agent said. */
export function Thread({ explanations }: { explanations: Explanation[] }) {
  const { name } = useLiveCard().summary.value.agent;
  const thread = useRef<HTMLDivElement>(null);
  const last = explanations.at(-1);
  const awaited = useRef(false);
  useLayoutEffect(() => {
    if (awaited.current || (last && !last.closed))
      thread.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
    awaited.current = Boolean(last && !last.closed);
  }, [last?.id, last?.closed]);
  if (!last) return null;
  return (
    <div ref={thread} class="thread stack ruled" aria-live="polite">
      {explanations.map((explanation) => (
        <div key={explanation.id}>
          {explanation.comment && (
            <div class="asked">
              <b class="speaker">You</b>
              <Words text={explanation.comment} />
            </div>
          )}
          {explanation.text === undefined ? (
            <Waiting explanation={explanation} />
          ) : (
            <>
              <b class="speaker">{name}</b>
              <Markdown source={explanation.text} />
            </>
          )}
        </div>
      ))}
    </div>
  );
}
