import { existsSync } from "node:fs";
import { clientPid } from "../client/client-pid.ts";
import { Connection } from "../client/connection.ts";
import { dial, type Reached } from "../client/dial.ts";
import { findHub } from "../client/find-hub.ts";
import { checkSources } from "../client/preview/index.ts";
import { projectPath } from "../client/project.ts";
import { updateParagraphs } from "../client/update-text.ts";
import { namesIn } from "../home/disk.ts";
import { readEndpoint } from "../home/endpoint.ts";
import { newsMarker, promptsFolder } from "../home/paths.ts";
import { readSettings } from "../home/settings.ts";
import type { HookEvent } from "../hosts/shared/hook-format.ts";
import { digest } from "../protocol/digest.ts";
import type { PromptEnd } from "../protocol/host-prompt.ts";
import { SECOND } from "../protocol/limits.ts";

/** The agent is held up while its hook runs. */
const PATIENCE = 2 * SECOND;

function digested(ended: NonNullable<HookEvent["ended"]>): PromptEnd {
  if (ended.what !== "call") return ended;
  return { ...ended, call: digest(ended.call), content: ended.content && digest(ended.content) };
}

/** A hub that leaves in good order takes its marker along. */
function wasFollowingPrompts(home: string): boolean {
  return existsSync(newsMarker(home)) && namesIn(promptsFolder(home)).length > 0;
}

/** A host says only once how a call ended, so a hub that was killed while it followed a prompt is started again. */
async function hubFor(home: string, { ended }: HookEvent): Promise<Reached | undefined> {
  const endpoint = readEndpoint(home);
  const found = endpoint && (await dial(endpoint, PATIENCE));
  if (typeof found === "object") return found;
  const isGone = found === "nobody" || found === "dropped";
  return isGone && ended && wasFollowingPrompts(home) ? findHub(readSettings()) : undefined;
}

/** Tells the hub of a hook's event, and prints the agent's updates. Returns whether there were any. */
export async function tellHub(
  home: string,
  event: HookEvent,
  print: (output: object) => Promise<void>,
): Promise<boolean> {
  const hub = await hubFor(home, event);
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
      // A hub of the first release knows no such call, and has no prompts to end.
      await connection.call("promptEnded", { caller, end: digested(ended) }).catch(() => {});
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
