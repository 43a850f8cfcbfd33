import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { clearUpAfterKilledHub } from "../asker/find-hub.ts";
import { HubClient } from "../asker/hub-client.ts";
import { isAlive } from "../home/hub-pid.ts";
import { homeFolder } from "../home/paths.ts";
import { readSettings } from "../home/settings.ts";
import { messageOf } from "../protocol/errors.ts";
import { MINUTE, SECOND } from "../protocol/limits.ts";
import { createServer } from "./server.ts";
import { StdioTransport } from "./stdio.ts";
import { WrittenResults } from "./written-results.ts";

/** Stdout carries only the protocol. */
const say = (line: string) => process.stderr.write(`popask: ${line}\n`);

function createClient(): HubClient | Error {
  try {
    const settings = readSettings();
    settings.warnings.forEach(say);
    return new HubClient(settings, say);
  } catch (error) {
    say(messageOf(error));
    return new Error(messageOf(error));
  }
}

/** Nothing here needs saving, since every request is the hub's. */
function exitWithClient(): void {
  // One turn's delay lets a result that has just been written be confirmed to the hub.
  const exit = () => setImmediate(() => process.exit(0));
  for (const event of ["end", "close"]) process.stdin.on(event, exit);
  process.stdout.on("error", () => process.exit(0));
  // A client that has closed stderr is still a client.
  process.stderr.on("error", () => {});
  // Stdin stays open after the parent's death if another process has inherited the pipe.
  const parent = process.ppid;
  // On Windows an orphan keeps its parent's id.
  const watchesParent = process.platform === "win32" && isAlive(parent);
  const isOrphan = () => (watchesParent ? !isAlive(parent) : process.ppid !== parent);
  setInterval(() => isOrphan() && exit(), SECOND).unref();
}

/** Calls restart a killed hub. This covers an agent that has made none, or that is leaving. */
function watchForKilledHub(): void {
  const clearUp = () => clearUpAfterKilledHub(homeFolder());
  setInterval(clearUp, MINUTE).unref();
  process.on("exit", clearUp);
}

const hub = createClient();
watchForKilledHub();
exitWithClient();
const written = new WrittenResults();
const transport = new StdioTransport((request) => written.cancelled(request));
serveStdio(() => createServer(hub, written), { transport, onerror: (error) => say(error.message) });
