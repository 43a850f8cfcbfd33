import { effect, untracked } from "@preact/signals";
import { connection, onEvent } from "../transport/socket.ts";
import { hasLeftFiles } from "../transport/waiting-files.ts";
import { reportFault } from "./faults.ts";
import { handedOver, strayTextOffer } from "./messages/messages.ts";
import { notifies } from "./presence.ts";
import { unseenFailures } from "./requests.ts";

/** Loads a job's code and starts it, once it is needed and the hub is there to serve the code. */
function startWhen(isNeeded: () => boolean, load: () => Promise<{ start(): void }>): void {
  let hasStarted = false;
  effect(() => {
    if (hasStarted || connection.value !== "connected" || !isNeeded()) return;
    hasStarted = true;
    untracked(load).then(({ start }) => start(), reportFault);
  });
}

/** The jobs that a window needs only if more happens in it than one question and its answer. */
export function startLaterJobs(): void {
  onEvent(({ event }) => {
    if (event === "retire") import("./retiring.ts").then(({ makeWay }) => makeWay(), reportFault);
  });
  startWhen(
    () => handedOver.value.length > 0 || strayTextOffer.value !== "",
    () => import("./retiring.ts"),
  );
  startWhen(
    () => unseenFailures.value.length > 0,
    () => import("./reports.ts"),
  );
  startWhen(
    () => notifies.value,
    () => import("./notification.ts"),
  );
  effect(() => {
    if (connection.value !== "connected") return;
    const attach = async () => (await hasLeftFiles()) && (await import("./left-files.ts")).attachLeftFiles();
    attach().catch(reportFault);
  });
}
