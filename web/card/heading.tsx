import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { directionOf } from "../../server/protocol/direction.ts";
import { HOUR, MINUTE, SECOND } from "../../server/protocol/limits.ts";
import { useLiveCard } from "./hooks.ts";
import { useHost } from "./host.ts";
import { onDemand } from "./on-demand.tsx";
import { Inline } from "./text.tsx";
import { duration } from "./times.ts";

const PromptDetails = onDemand(async () => (await import("./host-prompt/approval-parts.tsx")).PromptDetails);

function Listening() {
  const host = useHost();
  const liveCard = useLiveCard();
  const { id, state, turn } = liveCard.summary.value;
  if (liveCard.sending.value) return <span class="state">Sending…</span>;
  if (liveCard.cancelCorrection) {
    return (
      <>
        <span class="state live">Correcting your answer</span>
        <button type="button" class="link" onClick={liveCard.cancelCorrection}>
          Cancel
        </button>
      </>
    );
  }
  if (!host.connected.value) return <span class="state">Connecting…</span>;
  if (turn) return state === "awaited" ? <span class="state live">Your reply wakes it</span> : null;
  if (state === "awaited") return <span class="state live">Waiting for you</span>;
  if (liveCard.explaining.value && state === "unawaited") return <span class="state live">Writing an explanation</span>;
  if (state === "unawaited") return <span class="state">Not listening now. Your answer will be kept.</span>;
  return (
    <>
      <span class="state">Has gone. Your answer will be kept.</span>
      <button type="button" class="link" onClick={() => host.dismiss(id).catch(host.reportFault)}>
        Dismiss
      </button>
    </>
  );
}

export function Waited({ since, ending = " ago" }: { since: number; ending?: string }) {
  const now = useSignal(Date.now());
  useEffect(() => {
    const timer = setInterval(() => {
      now.value = Date.now();
    }, 10 * SECOND);
    return () => clearInterval(timer);
  }, []);
  const waited = now.value - since;
  const time = waited < 2 * HOUR ? `${Math.floor(waited / MINUTE)} min` : duration(waited);
  return <span class="waited">{waited >= MINUTE ? time + ending : "just now"}</span>;
}

/** `popask connect` names the machine in the page that it serves. */
function OnMachine() {
  const { machine } = document.documentElement.dataset;
  return machine ? (
    <>
      {" "}
      on <b>{machine}</b>
    </>
  ) : null;
}

/** Who asks, and what. */
export function Heading({ title }: { title?: ComponentChildren }) {
  const liveCard = useLiveCard();
  const { agent, title: plainTitle, createdAt, turn, kind, prompt } = liveCard.summary.value;
  const { name, fullName = name, project } = useHost().labelsOf(agent);
  const turnTitle = turn && (turn.failed ? "The agent stopped on an error" : "The agent has stopped");
  return (
    <>
      <div class="asker">
        <span>
          <b>{fullName}</b> in <b title={agent.project}>{project}</b>
          <OnMachine />
          {liveCard.isOpen.value && (
            <>
              {" "}
              · <Waited since={createdAt} />
            </>
          )}
        </span>
        <span role="status">{liveCard.isOpen.value && <Listening />}</span>
      </div>
      <h1 dir={typeof title === "string" ? "auto" : directionOf(plainTitle)}>
        {turnTitle ?? title ?? <Inline text={plainTitle} />}
      </h1>
      {kind !== "approval" && prompt?.details?.[0] && <PromptDetails />}
    </>
  );
}
