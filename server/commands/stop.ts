import { parseArgs } from "node:util";
import { runningHub, stopHub } from "../client/find-hub.ts";
import { homeFolder } from "../home/paths.ts";
import { EXIT } from "./exit-codes.ts";

export async function run(args: string[]): Promise<number> {
  parseArgs({ args });
  const hub = await runningHub(homeFolder());
  if (hub) await stopHub(hub);
  console.log(hub ? "The hub has stopped. Open requests are kept." : "No hub is running.");
  return EXIT.ok;
}
