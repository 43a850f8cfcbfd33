import { parseArgs } from "node:util";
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
  const { socket, endpoint } = await findHub(settings);
  // The person asked for this window, so `stay` keeps it from closing when there is nothing to answer.
  const opened = await openWindow(`${newPageUrl(endpoint, "w")}&stay`, settings, SECOND);
  socket.terminate();
  if (!opened) console.log(linkAdvice(newAwaitedUrl(settings.home, endpoint)));
  return EXIT.ok;
}
