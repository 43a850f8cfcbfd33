import { clientPid } from "../client/client-pid.ts";
import { Connection } from "../client/connection.ts";
import { runningHub } from "../client/find-hub.ts";
import { checkSources } from "../client/preview/index.ts";
import { projectPath } from "../client/project.ts";
import { updateParagraphs } from "../client/update-text.ts";
import type { HookEvent } from "../hosts/shared/hook-format.ts";
import { digest } from "../protocol/digest.ts";
import { SECOND } from "../protocol/limits.ts";

/** The agent is held up while its hook runs. */
const PATIENCE = 2 * SECOND;

/** Tells a running hub of a hook's event, and prints the agent's updates. Returns whether there were any. */
export async function tellHub(
  home: string,
  event: HookEvent,
  print: (output: object) => Promise<void>,
): Promise<boolean> {
  const hub = await runningHub(home, PATIENCE);
  if (!hub) return false;
  const connection = new Connection(hub);
  // On Windows this can take seconds, which must not count against the hub.
  const client = clientPid();
  const closeLater = () => setTimeout(() => connection.close(), PATIENCE);
  let timer = closeLater();
  try {
    const { session, subagent, requestId, exclusive = false, ended, output } = event;
    const caller = {
      session,
      subagent,
      projects: event.projects.map((path) => projectPath(path)),
      clientPid: client,
    };
    if (session && requestId) await connection.call("bind", { session, exclusive, id: requestId });
    if (ended) {
      const end = ended.what === "call" ? { ...ended, call: digest(ended.call) } : ended;
      // A hub of the first release knows no such call, and has no prompts to end.
      await connection.call("promptEnded", { caller, end }).catch(() => {});
    }
    if (!output) return false;
    const { result, receipt } = await connection.call("hook", caller);
    if (!result.updates) return false;
    // Git may be slow, and without the connection these updates would be delivered a second time.
    clearTimeout(timer);
    await checkSources(result);
    timer = closeLater();
    await print(output(["[popask]", ...updateParagraphs(result.updates, "any question of yours")].join("\n\n")));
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
