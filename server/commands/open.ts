import { parseArgs } from "node:util";
import { Connection } from "../asker/connection.ts";
import { findHub } from "../asker/find-hub.ts";
import { linkAdvice, openWindow } from "../desktop/window.ts";
import { newPageUrl } from "../home/credentials.ts";
import { connectedMachines, wantedWindows } from "../home/machines.ts";
import { newAwaitedUrl } from "../home/printed-links.ts";
import { InputError } from "../protocol/errors.ts";
import { SECOND } from "../protocol/limits.ts";
import { commandSettings } from "./settings.ts";
import { readOwnStatus } from "./status.ts";

/** Has the named machine's window opened, or that of each with something for the person. Returns whether there was one. */
function openFarWindows(home: string, wanted?: string): boolean {
  const machines = connectedMachines(home).filter(({ name, status }) =>
    wanted ? name === wanted : status.pending > 0 || status.agents.some(({ state }) => state !== "working"),
  );
  if (wanted && machines.length === 0)
    throw new InputError(`No machine called ${wanted} is connected. See popask connect.`);
  for (const { name } of machines) wantedWindows(home).add(name);
  return machines.length > 0;
}

export async function run(args: string[]): Promise<void> {
  const [machine] = parseArgs({ args, allowPositionals: true }).positionals;
  const settings = commandSettings();
  const openedFar = openFarWindows(settings.home, machine);
  const { pending, agents } = readOwnStatus(settings.home);
  if (openedFar && (machine || pending + agents.length === 0)) return;
  const reached = await findHub(settings);
  const { endpoint } = reached;
  const connection = new Connection(reached);
  // Otherwise a request that has been held back could open a second window meanwhile.
  await connection.call("launch", { state: "started" });
  // The person asked for this window, so `stay` keeps it from closing when there is nothing to answer.
  const opened = await openWindow(`${newPageUrl(endpoint, "w")}&stay`, settings, { patience: SECOND });
  if (!opened) await connection.call("launch", { state: "cancelled" });
  connection.close();
  if (!opened) console.log(linkAdvice(newAwaitedUrl(settings.home, endpoint)));
}
