import { parseArgs } from "node:util";
import { findHub } from "../asker/find-hub.ts";
import { forwardCommand } from "../desktop/window.ts";
import { newAwaitedUrl } from "../home/printed-links.ts";
import { commandSettings } from "./settings.ts";

export async function run(args: string[]): Promise<void> {
  parseArgs({ args });
  const settings = commandSettings();
  const { socket, endpoint } = await findHub(settings);
  socket.terminate();
  const url = newAwaitedUrl(settings.home, endpoint);
  const forward = forwardCommand(url);
  if (forward) console.error(`First, on your own machine, run: ${forward}`);
  console.log(url);
}
