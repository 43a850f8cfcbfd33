import type { ComponentChildren } from "preact";
import { directionOf } from "../../server/protocol/direction.ts";
import { HOUR, MINUTE, SECOND } from "../../server/protocol/limits.ts";
import { LinkButton } from "./buttons.tsx";
import { useHost, useLiveCard } from "./hooks.ts";
import { onDemand } from "./on-demand.tsx";
import { Inline } from "./text.tsx";
import { duration, useNow } from "./times.ts";

const PromptDetails = onDemand(async () => (await import("./host-prompt/approval-parts.tsx")).PromptDetails);

function Listening() {
  const host = useHost();
  const liveCard = useLiveCard();
  const { id, state, turn } = liveCard.summary.value;
  if (liveCard.sending.value) return <span class="state one-line">Sending…</span>;
  if (liveCard.cancelCorrection) {
    return (
      <>
        <span class="state live one-line">Correcting your answer</span>
        <LinkButton label="Cancel" onClick={liveCard.cancelCorrection} />
      </>
    );
  }
  if (!host.connected.value) return <span class="state one-line">Connecting…</span>;
  if (turn) return state === "awaited" ? <span class="state live one-line">Your reply wakes it</span> : null;
  if (state === "awaited") return <span class="state live one-line">Waiting for you</span>;
  if (liveCard.explaining.value && state === "unawaited")
    return <span class="state live one-line">Writing an explanation</span>;
  if (state === "unawaited") return <span class="state one-line">Not listening now. Your answer will be kept.</span>;
  return (
    <>
      <span class="state one-line">Has gone. Your answer will be kept.</span>
      <LinkButton label="Dismiss" onClick={() => host.dismiss(id).catch(host.reportFault)} />
    </>
  );
}

export function Waited({ since, ending = " ago" }: { since: number; ending?: string }) {
  const waited = useNow(10 * SECOND) - since;
  const time = waited < 2 * HOUR ? `${Math.floor(waited / MINUTE)} min` : duration(waited);
  return <span class="waited">{waited >= MINUTE ? time + ending : "just now"}</span>;
}

/** Who asks, and what. */
export function Heading({ title }: { title?: ComponentChildren }) {
  const liveCard = useLiveCard();
  const { agent, title: plainTitle, createdAt, turn, kind, prompt } = liveCard.summary.value;
  const { name, fullName = name, project } = useHost().labelsOf(agent);
  // `popask connect` names the machine in the page that it serves.
  const { machine } = document.documentElement.dataset;
  const turnTitle = turn && (turn.failed ? "The agent stopped on an error" : "The agent has stopped");
  return (
    <>
      <div class="asker row wraps note">
        <span>
          <b>{fullName}</b> in <b title={agent.project}>{project}</b>
          {machine && " on "}
          {machine && <b>{machine}</b>}
          {liveCard.isOpen.value && " · "}
          {liveCard.isOpen.value && <Waited since={createdAt} />}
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
