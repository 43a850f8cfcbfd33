import { computed, effect } from "@preact/signals";
import { SECOND } from "../../server/protocol/limits.ts";
import { call } from "../transport/socket.ts";
import { reportFault } from "./faults.ts";
import { liveCard, showsHistory } from "./navigation.ts";
import { visible } from "./presence.ts";

/** How long a failure must be on show to count as seen. */
const SEEN_AFTER = 3 * SECOND;

export function markFailureSeen(id: string): void {
  call("sawFailure", { id }).catch(reportFault);
}

export function start(): void {
  const unseenFailureOnShow = computed(() => {
    const summary = liveCard.value?.summary.value;
    return summary?.failureUnseen && visible.value && !showsHistory.value ? summary.id : undefined;
  });
  effect(() => {
    if (unseenFailureOnShow.value === undefined) return;
    const timer = setTimeout(markFailureSeen, SEEN_AFTER, unseenFailureOnShow.value);
    return () => clearTimeout(timer);
  });
}
