import { computed, effect, signal } from "@preact/signals";
import { SECOND } from "../../server/protocol/limits.ts";
import { call } from "../transport/socket.ts";
import { reportFault } from "./faults.ts";
import { session, showsHistory } from "./navigation.ts";
import { visible } from "./presence.ts";
import { unseenFailures } from "./requests.ts";

/** Enough for a quick command and the agent's next turn. A failure that comes later opens a new window. */
const WAIT_FOR_REPORT = 8 * SECOND;
/** How long a failure must be on show to count as seen. */
const SEEN_AFTER = 3 * SECOND;

/** The approval on show, while its agent has had the decision and could still say how it went. */
const unreported = computed(() => {
  const summary = session.value?.summary.value;
  if (summary?.status !== "approved" || summary.reported || summary.agent.script) return undefined;
  return summary.delivered && summary.agentPresent ? summary.id : undefined;
});

const waitedFor = signal<string | undefined>(undefined);

export const awaitsReport = computed(() => unreported.value !== undefined && unreported.value !== waitedFor.value);

export const staysForFailure = computed(() => {
  const reported = session.value?.summary.value.reported;
  const failed = reported !== undefined && reported !== "executed";
  return failed || unseenFailures.value.length > 0;
});

const unseenFailureOnShow = computed(() => {
  const summary = session.value?.summary.value;
  return summary?.failureUnseen && visible.value && !showsHistory.value ? summary.id : undefined;
});

export function markFailureSeen(id: string): void {
  call("sawFailure", { id }).catch(reportFault);
}

/** Runs `action` once `id` has kept its value for `delay`. */
function after(delay: number, id: { value: string | undefined }, action: (id: string) => void): void {
  effect(() => {
    if (id.value === undefined) return;
    const timer = setTimeout(action, delay, id.value);
    return () => clearTimeout(timer);
  });
}

export function startWatchingReports(): void {
  after(WAIT_FOR_REPORT, unreported, (id) => {
    waitedFor.value = id;
  });
  after(SEEN_AFTER, unseenFailureOnShow, markFailureSeen);
}
