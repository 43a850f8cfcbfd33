import { parseArgs } from "node:util";
import { notReached, runningHub, stopHub } from "../asker/find-hub.ts";
import { latestEndpointNumber } from "../home/endpoint.ts";
import { hubLives } from "../home/hub-pid.ts";
import { homeFolder } from "../home/paths.ts";

export async function run(args: string[]): Promise<void> {
  parseArgs({ args });
  const home = homeFolder();
  const hub = await runningHub(home);
  if (!hub && hubLives(home, latestEndpointNumber(home))) throw notReached(home);
  if (hub) await stopHub(hub);
  console.log(hub ? "The hub has stopped. Open requests are kept." : "No hub is running.");
}
