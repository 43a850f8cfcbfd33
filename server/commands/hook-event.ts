import { existsSync } from "node:fs";
import { Connection } from "../asker/connection.ts";
import { dial, type Reached } from "../asker/dial.ts";
import { findHub, keepOrReplace } from "../asker/find-hub.ts";
import { findHostPid } from "../asker/host-pid.ts";
import { checkSources } from "../asker/preview/index.ts";
import { projectPath } from "../asker/project.ts";
import { updateParagraphs } from "../asker/update-text.ts";
import { readEndpoint } from "../home/endpoint.ts";
import { newsMarker } from "../home/paths.ts";
import { readSettings } from "../home/settings.ts";
import type { HookEvent, Print } from "../hosts/shared/hook-format.ts";
import { digest } from "../protocol/digest.ts";
import { SECOND } from "../protocol/limits.ts";

/** The agent is held up while its hook runs. */
const PATIENCE = 2 * SECOND;

/** Claude Code gives its model only the start of a longer output. */
const LONGEST_OUTPUT = 10_000;
const TOO_LONG =
  "[popask] More is waiting for you than fits here. Call popask's await_decision tool with no id to read it.";

/** The running hub. If there is none but the news marker remains, the hub was killed with updates waiting, so one is started. */
async function hubFor(home: string): Promise<Reached | undefined> {
  const endpoint = readEndpoint(home);
  const found = endpoint && (await dial(endpoint, PATIENCE));
  if (typeof found === "object") return keepOrReplace(found, readSettings());
  const isGone = found === "nobody" || found === "dropped";
  return isGone && existsSync(newsMarker(home)) ? findHub(readSettings()) : undefined;
}

/** Tells the hub of a hook's event, and prints the agent's updates. Returns whether there were any. */
export async function tellHub(home: string, event: HookEvent, print: Print): Promise<boolean> {
  const hub = await hubFor(home);
  if (!hub) return false;
  const connection = new Connection(hub);
  // On Windows this can take seconds, which must not count against the hub.
  const hostPid = findHostPid();
  const closeLater = () => setTimeout(() => connection.close(), PATIENCE);
  let timer = closeLater();
  try {
    const { session, subagent, requestId, exclusive = false, callEnd, output } = event;
    const caller = { session, subagent, hostPid, projects: event.projects.map((path) => projectPath(path)) };
    if (session && requestId) await connection.call("bind", { session, exclusive, id: requestId });
    if (callEnd) await connection.call("callEnded", { caller, end: callEnd.end, call: digest(callEnd.call) });
    if (!output) return false;
    const { result, receipt } = await connection.call("hook", caller);
    if (!result.updates) return false;
    // Git may be slow, and without the connection these updates would be delivered a second time.
    clearTimeout(timer);
    await checkSources(result);
    timer = closeLater();
    const text = ["[popask]", ...updateParagraphs(result.updates, "any question of yours")].join("\n\n");
    const delivered = text.length <= LONGEST_OUTPUT;
    await print(output(delivered ? text : TOO_LONG));
    // The text is out, so a fault from here on must not be followed by more output.
    await connection.call("receipt", { receipt, delivered }).catch((error) => console.error(`popask hook: ${error}`));
    return true;
  } finally {
    clearTimeout(timer);
    connection.close();
  }
}
