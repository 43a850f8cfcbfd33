import { once } from "node:events";
import { join, parse } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { startApart } from "../desktop/start-apart.ts";
import { namesIn } from "../home/disk.ts";
import { currentEndpoint, type Endpoint, latestEndpointNumber, nextEndpoint, readEndpoint } from "../home/endpoint.ts";
import { hubLives, recordedHubPid } from "../home/hub-pid.ts";
import { refuseSharedHome } from "../home/hub-place.ts";
import { rememberKeepDays } from "../home/keep-days.ts";
import { distFile, isNewer, thisBuild } from "../home/package.ts";
import { promptsFolder } from "../home/paths.ts";
import type { Settings } from "../home/settings.ts";
import type { StartReport } from "../protocol/hub-start.ts";
import { SECOND } from "../protocol/limits.ts";
import { Connection } from "./connection.ts";
import { dial, type Reached } from "./dial.ts";

const GIVE_UP_AFTER = 30 * SECOND;
const MOST_STARTS = 12;
/** A killed hub drops one connection and then refuses; only a stranger goes on dropping them. */
const DROPS_OF_A_STRANGER = 5;

/** Builds that were stopped in vain so far. If this process's own files were downgraded, it would start one for ever. */
const replaced = new Set<string>();

function startHub(home: string, endpoint: Endpoint, wantsWindow: boolean): Promise<StartReport> {
  const args = [distFile("hub.cjs"), home, String(endpoint.number), wantsWindow ? "window" : ""];
  // The hub outlives this process, and must hold neither its folder, its pipes nor its debugger.
  const options = { cwd: parse(home).root, env: { ...process.env, NODE_OPTIONS: "" }, isService: true };
  const { stdout, succeeded } = startApart(process.execPath, args, options);
  return new Promise<StartReport>((resolve) => {
    stdout?.once("data", (line) => resolve(String(line).trim() as StartReport));
    stdout?.once("close", () => resolve("taken"));
    succeeded.then((started) => started || resolve("failed: the hub's process did not start"));
  }).finally(() => stdout?.destroy());
}

export async function stopHub(reached: Reached, options: { replaced?: boolean } = {}): Promise<void> {
  const { socket } = reached;
  const closed = once(socket, "close");
  new Connection(reached).tell("stop", options);
  // A connection that is reset also means that the hub has gone.
  await closed.catch(() => socket.terminate());
}

/** The home's hub, if one runs. Starts nothing and writes nothing. */
export async function runningHub(home: string): Promise<Reached | undefined> {
  const endpoint = readEndpoint(home);
  const found = endpoint && (await dial(endpoint));
  return typeof found === "object" ? found : undefined;
}

async function isCurrent(found: Reached): Promise<boolean> {
  const name = `${found.hub.version} ${found.hub.builtAt}`;
  const isOutdated = isNewer(thisBuild(), found.hub);
  // Replacing has worked, so it is done again if an older agent starts its own hub later.
  if (!isOutdated) replaced.clear();
  if (!isOutdated || replaced.has(name)) return true;
  replaced.add(name);
  await stopHub(found, { replaced: true });
  return false;
}

/** The hub that was found, or the one that takes its place if it is older than this process. */
export async function keepOrReplace(found: Reached, settings: Settings): Promise<Reached> {
  return (await isCurrent(found)) ? found : findHub(settings);
}

/** Called as a hub is started. `isWanted` becomes true once that hub holds its port and knows that it needs a window. */
export type EarlyWindow = (endpoint: Endpoint, isWanted: Promise<boolean>) => void;

/** Reaches the home's hub, starting one if need be. */
export async function findHub(settings: Settings, earlyWindow?: EarlyWindow): Promise<Reached> {
  const { home, port } = settings;
  const deadline = Date.now() + GIVE_UP_AFTER;
  let [drops, starts] = [0, 0];
  while (Date.now() < deadline) {
    const endpoint = currentEndpoint(home, port);
    rememberKeepDays(settings);
    const earlierHub = recordedHubPid(home, endpoint.number);
    const found = await dial(endpoint);
    if (typeof found !== "object") await refuseSharedHome(home);
    drops = found === "dropped" ? drops + 1 : 0;
    if (typeof found === "object") {
      if (await isCurrent(found)) return found;
    } else if (found !== "stranger" && found !== "nobody" && hubLives(home, endpoint.number)) {
      // A slow hub is never left for a new endpoint, which would strand its pages, their answers and every phone.
      await delay(50);
    } else if (found === "stranger" || found === "silent" || drops >= DROPS_OF_A_STRANGER) {
      if (endpoint.port === port)
        throw new Error(`POPASK_PORT ${port} is taken by another program. Free it or set another port.`);
      nextEndpoint(home, endpoint.number, port);
    } else if (found === "dropped") {
      await delay(50 * drops);
    } else if (port !== undefined && endpoint.port !== port) {
      nextEndpoint(home, endpoint.number, port);
    } else if (starts === MOST_STARTS) {
      break;
    } else {
      const offersWindow = earlyWindow !== undefined && starts === 0;
      const starting = startHub(home, endpoint, offersWindow);
      const wantsWindow = starting.then((report) => report === "bound, open a window");
      if (offersWindow) earlyWindow(endpoint, wantsWindow);
      const report = await starting;
      // Another asker's hub got the port first, which is no sign that the port or the hub is faulty.
      if (report === "taken" && recordedHubPid(home, endpoint.number) !== earlierHub) continue;
      starts++;
      if (report.startsWith("failed") && port !== undefined) throw new Error(`POPASK_PORT ${port} ${report}`);
      // A port can be reserved or bound with nobody listening, which only trying shows.
      const unusable = report.startsWith("failed") || (report === "taken" && starts % 4 === 0);
      const mayMove = unusable && port === undefined && !hubLives(home, endpoint.number);
      if (mayMove && (await dial(endpoint)) === "nobody") nextEndpoint(home, endpoint.number);
    }
  }
  throw notReached(home);
}

export function notReached(home: string): Error {
  const number = latestEndpointNumber(home);
  if (!hubLives(home, number)) {
    return new Error(`The popask hub did not start. See ${join(home, "hub.log")}, or run \`popask doctor\`.`);
  }
  const pid = recordedHubPid(home, number);
  return new Error(`The popask hub is not answering. Try again, or end its process (${pid}), which loses nothing.`);
}

/**
 * A killed hub leaves its secret files and permission prompts behind. This starts another if there are any, and that
 * hub deletes them when they are due.
 */
export function clearUpAfterKilledHub(home: string): void {
  try {
    if ([join(home, "secrets"), promptsFolder(home)].every((folder) => namesIn(folder).length === 0)) return;
    const endpoint = readEndpoint(home);
    const wasKilled = endpoint && recordedHubPid(home, endpoint.number) && !hubLives(home, endpoint.number);
    if (wasKilled) startHub(home, endpoint, false);
  } catch {
    // A home that cannot be read is reported by the next call that needs it.
  }
}
