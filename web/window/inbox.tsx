import { useEffect } from "preact/hooks";
import type { Summary } from "../../server/protocol/page-calls.ts";
import { Button, LinkButton } from "../card/buttons.tsx";
import { plural } from "../card/format.ts";
import { useWindowEvents } from "../card/hooks.ts";
import { STEPS } from "../card/picker/keys.ts";
import { Inline } from "../card/text.tsx";
import { call } from "../transport/socket.ts";
import { labelsOf } from "./agents.ts";
import { reportFault } from "./faults.ts";
import { openHistory } from "./history/state.ts";
import { liveCard, loading, show, showsHistory } from "./navigation.ts";
import { markFailureSeen } from "./reports.ts";
import { openRequests, savedAnswers, unseenFailures } from "./requests.ts";
import "./inbox.css";

function moveFocus(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const item = event.currentTarget as HTMLElement;
  if (!step || event.altKey) return;
  event.preventDefault();
  ((step > 0 ? item.nextElementSibling : item.previousElementSibling) as HTMLElement | null)?.focus();
}

/** It reads a signal, so it is redrawn only when its props change, however long the inbox. */
function Item({ summary, shown, tabbable }: { summary: Summary; shown: boolean; tabbable: boolean }) {
  const current = !showsHistory.value && shown;
  const { id, title, agent, state } = summary;
  const { project, suffix } = labelsOf(agent);
  const who = state === "abandoned" ? "agent gone" : agent.name;
  return (
    <button
      type="button"
      class="inbox-item item"
      title={title}
      aria-label={`${title}, ${project} · ${who}${suffix}`}
      aria-current={current}
      tabIndex={tabbable ? 0 : -1}
      onKeyDown={moveFocus}
      onClick={() => show(id)}
    >
      <b class="one-line" dir="auto">
        <Inline text={title} />
      </b>
      <span class={state === "awaited" ? "state live row one-line" : "state row one-line"}>
        <span>{project}</span>
        <span class="inbox-agent"> · {who}</span>
        <span class="inbox-suffix">{suffix}</span>
      </span>
    </button>
  );
}

/** Leads to the one uncollected answer, or to all of them in History. */
function UncollectedLink({ currentId }: { currentId?: string }) {
  const [first, second] = savedAnswers.value;
  if (!first || (!second && first.id === currentId)) return null;
  const open = () => (second ? openHistory({ uncollected: true }) : show(first.id));
  return <LinkButton label={`${plural(savedAnswers.value.length, "answer")} not collected`} onClick={open} />;
}

function FailureLink({ currentId }: { currentId?: string }) {
  const failures = unseenFailures.value.filter(({ id }) => id !== currentId);
  const [first] = failures;
  if (!first) return null;
  const open = () => {
    markFailureSeen(first.id);
    show(first.id);
  };
  const onlyFailed = failures.every(({ reported }) => reported === "execute_failed");
  return (
    <span class="failures" role="alert">
      <Button
        label={`${failures.length} ${onlyFailed ? "failed" : "not as you decided"}`}
        class="link bad"
        title={first.title}
        aria-label={onlyFailed ? `${plural(failures.length, "approved action")} failed` : undefined}
        onClick={open}
      />
    </span>
  );
}

function revealCurrent(): void {
  document.querySelector(".inbox-item[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Everything that wants the person besides the card on show. */
export function Inbox() {
  const open = openRequests.value;
  const currentId = showsHistory.value ? undefined : liveCard.value?.id;
  const tabStop = open.find(({ id }) => id === currentId) ?? open[0];
  const leftBehind = open.filter(({ state }) => state === "abandoned").map(({ id }) => id);
  const dismissLeftBehind = () => call("dismiss", { ids: leftBehind }).catch(reportFault);
  const items = open.map((summary) => (
    <Item key={summary.id} summary={summary} shown={summary.id === liveCard.value?.id} tabbable={summary === tabStop} />
  ));
  const oneElsewhere = open.length === 1 && tabStop?.id !== currentId && loading.value === undefined;
  useEffect(revealCurrent, [currentId, open.length > 1]);
  useWindowEvents(["resize"], revealCurrent);

  return (
    <div class="inbox row">
      <FailureLink currentId={currentId} />
      {open.length > 1 && (
        <span class="chip inbox-count" title={`${open.length} open requests`}>
          {open.length}
        </span>
      )}
      {open.length > 1 && <nav aria-label="Inbox">{items}</nav>}
      {oneElsewhere && <span class="chip good inbox-count">1 open</span>}
      {oneElsewhere && items}
      <div class="inbox-links">
        {open.length > 1 && leftBehind.length > 0 && (
          <LinkButton label={`Dismiss ${leftBehind.length} left behind`} onClick={dismissLeftBehind} />
        )}
        <UncollectedLink currentId={currentId} />
      </div>
    </div>
  );
}
