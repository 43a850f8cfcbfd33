import { clientPid } from "../client/client-pid.ts";
import { Connection } from "../client/connection.ts";
import { runningHub } from "../client/find-hub.ts";
import { projectPath } from "../client/project.ts";
import { updateParagraphs } from "../client/update-text.ts";
import type { HookEvent } from "../hosts/shared/hook-format.ts";
import { SECOND } from "../protocol/limits.ts";

/** The agent is held up while its hook runs. */
const PATIENCE = 2 * SECOND;

/** Fetches the agent's updates from a hub that is running, and prints them. Returns whether there were any. */
export async function handOver(
  home: string,
  event: HookEvent,
  print: (text: string) => Promise<void>,
): Promise<boolean> {
  const hub = await runningHub(home, PATIENCE);
  if (!hub) return false;
  const connection = new Connection(hub);
  const timer = setTimeout(() => connection.close(), PATIENCE);
  try {
    const { session, requestId, exclusive } = event;
    if (session && requestId) await connection.call("bind", { session, exclusive, id: requestId });
    const projects = event.projects.map((path) => projectPath(path));
    const { result, receipt } = await connection.call("hook", { session, projects, clientPid: clientPid() });
    if (!result.updates) return false;
    await print(["[popask]", ...updateParagraphs(result.updates, "any question of yours")].join("\n\n"));
    // The text is out, so a fault from here on must not be followed by more output.
    await connection
      .call("receipt", { receipt, delivered: true })
      .catch((error) => console.error(`popask hook: ${error}`));
    return true;
  } finally {
    clearTimeout(timer);
    connection.close();
  }
}
