import { parseArgs } from "node:util";
import { findHub } from "../client/find-hub.ts";
import { forwardCommand } from "../client/window.ts";
import { newPageUrl } from "../home/credentials.ts";
import { EXIT } from "./exit-codes.ts";
import { commandSettings } from "./settings.ts";

export async function run(args: string[]): Promise<number> {
  parseArgs({ args });
  const { socket, endpoint } = await findHub(commandSettings());
  socket.terminate();
  const url = newPageUrl(endpoint, "l");
  const forward = forwardCommand(url);
  if (forward) console.error(`First, on your own machine, run: ${forward}`);
  console.log(url);
  return EXIT.ok;
}
