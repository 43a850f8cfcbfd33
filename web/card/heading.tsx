import type { ComponentChildren } from "preact";
import { directionOf } from "../../server/protocol/direction.ts";
import { useSession } from "./hooks.ts";
import { useHost } from "./host.ts";
import { Inline } from "./text.tsx";

function Listening() {
  const host = useHost();
  const session = useSession();
  const { id, awaited, agentPresent } = session.summary.value;
  if (session.sending.value) return <span class="state">Sending…</span>;
  if (!host.connected.value) return <span class="state">Connecting…</span>;
  if (awaited) return <span class="state live">Waiting for you</span>;
  if (session.explaining.value && agentPresent) return <span class="state live">Writing an explanation</span>;
  if (agentPresent) return <span class="state">Not listening now. Your answer will be kept.</span>;
  return (
    <>
      <span class="state">Has gone. Your answer will be kept.</span>
      <button type="button" class="link" onClick={() => host.dismiss(id).catch(host.reportFault)}>
        Dismiss
      </button>
    </>
  );
}

/** Who asks, and what. */
export function Heading({ title }: { title?: ComponentChildren }) {
  const session = useSession();
  const { agent, title: plainTitle } = session.summary.value;
  const { name, project } = useHost().labelsOf(agent);
  return (
    <>
      <div class="asker">
        <span>
          <b>{name}</b> in <b title={agent.project}>{project}</b>
        </span>
        <span role="status">{session.isOpen.value && <Listening />}</span>
      </div>
      <h1 dir={typeof title === "string" ? "auto" : directionOf(plainTitle)}>
        {title ?? <Inline text={plainTitle} />}
      </h1>
    </>
  );
}
