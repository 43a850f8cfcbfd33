import { parseArgs } from "node:util";
import { Connection } from "../client/connection.ts";
import { findHub } from "../client/find-hub.ts";
import { linkAdvice, openWindow } from "../desktop/window.ts";
import { newPageUrl } from "../home/credentials.ts";
import { newAwaitedUrl } from "../home/printed-links.ts";
import { SECOND } from "../protocol/limits.ts";
import { EXIT } from "./exit-codes.ts";
import { commandSettings } from "./settings.ts";

export async function run(args: string[]): Promise<number> {
  parseArgs({ args });
  const settings = commandSettings();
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
  return EXIT.ok;
}
