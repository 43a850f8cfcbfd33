import { useEffect, useRef } from "preact/hooks";
import type { SessionView } from "../../server/protocol/page-calls.ts";
import type { Agent } from "../../server/protocol/records.ts";
import { Waited } from "../card/heading.tsx";
import { useKeys } from "../card/hooks.ts";
import { GoToTerminal } from "../card/stopped-agent.tsx";
import { Inline } from "../card/text.tsx";
import { agents, labelsOf, liveSessions } from "./agents.ts";
import { reportFault } from "./faults.ts";
import { chooseRecipient, focusMessageBox, hasDraft, messageFault, recipient } from "./messages/messages.ts";
import { show, stepThroughInbox } from "./navigation.ts";
import { openRequests, summaries } from "./requests.ts";
import "./agent-list.css";

/** A message that has been begun keeps its recipient. */
function writeTo({ id }: Agent): void {
  if (!agents.value.get(id)?.present) {
    reportFault("No message would reach this agent now. Write to it in its terminal.");
    return;
  }
  if (!hasDraft.value) chooseRecipient(id);
  else if (recipient.value?.agent.id !== id) messageFault.value = "Send or delete this message first.";
  focusMessageBox();
}

function Row({ agent, session }: { agent: Agent; session: SessionView }) {
  const { fullName, project } = labelsOf(agent);
  const request = openRequests.value.find((each) => each.agent.id === agent.id);
  const state = request ? "waiting" : session.state;
  const turn = summaries.value.get(session.card ?? "");
  const card = request?.id ?? (turn?.status === "pending" ? turn.id : undefined);

  // A session is known to have stopped a moment before its card exists, so a press in between waits for the card.
  const pressedSince = useRef<number | undefined>(undefined);
  useEffect(() => {
    if (card && card === turn?.id && pressedSince.current === session.since && !hasDraft.value) show(card);
  }, [card]);
  const open = () => {
    if (card) return show(card);
    pressedSince.current = session.since;
    writeTo(agent);
  };

  return (
    <li data-state={state}>
      <button type="button" class="agent item" title={agent.project} onClick={open}>
        <span id={`name-${agent.id}`}>
          <b>{project}</b> · {fullName}
        </span>{" "}
        <span class="state">
          {state} · <Waited since={request?.createdAt ?? session.since} ending="" />
          {!request && card && " · Reply"}
        </span>{" "}
        <span class="last-said" dir="auto">
          <Inline text={request?.title ?? session.said ?? ""} />
        </span>
      </button>
      <GoToTerminal agent={agent} describedBy={`name-${agent.id}`} />
    </li>
  );
}

/** The order does not follow the states, so that no row moves from under the pointer. */
export function AgentList() {
  useKeys(({ key, target }) => {
    // In the message box, the person is busy with something else.
    if (key === "Escape" && !(target as Element).closest("footer")) stepThroughInbox(1);
  });
  const rows = liveSessions.value.toSorted(
    (a, b) => a.agent.project.localeCompare(b.agent.project) || a.agent.id.localeCompare(b.agent.id),
  );
  return (
    <nav class="agents" aria-label="Agents">
      <ul>{rows.map(({ agent, session }) => session && <Row key={agent.id} {...{ agent, session }} />)}</ul>
    </nav>
  );
}
