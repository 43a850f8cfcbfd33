import { homeFolder, newsMarker } from "../home/paths.ts";
import { HOSTS } from "../hosts/index.ts";
import type { HookEvent, HookFormat } from "../hosts/shared/hook-format.ts";
import type { Host } from "../hosts/shared/host.ts";

// Importing node:fs would load its promises and streams too, which is a good part of this command's time.
const { existsSync, readFileSync, writeSync } = process.getBuiltinModule("node:fs");

function print(output: object): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.once("error", reject);
    process.stdout.write(`${JSON.stringify(output)}\n`, (error) => (error ? reject(error) : resolve()));
  });
}

/** Records what has happened to the session. With `--turns`, the end of a turn starts the wait to wake its agent. */
async function followSession(host: Host, { session: id, projects, change }: HookEvent, turns: boolean): Promise<void> {
  if (id === undefined || !change) return;
  const { recordEvent } = await import("./hook-session.ts");
  const session = recordEvent(homeFolder(), host, { session: id, projects }, change, turns);
  if (!turns || change.type !== "stop" || session?.at !== performance.timeOrigin) return;
  const { waitInAnotherProcess, waitToWake } = await import("./hook-turn.ts");
  const turn = { session, message: change.awaitsBackground ? undefined : change.message };
  if (host.hook?.waitsInBackground) await waitToWake(host, turn);
  else waitInAnotherProcess(host, turn);
}

/** Returns whether it has printed anything that takes the place of the host's `silence`. */
async function run(host: Host, format: HookFormat, flags: string[]): Promise<boolean> {
  const input = JSON.parse(readFileSync(0, "utf8").replace(/^\ufeff/, ""));
  if (flags.includes("--wait")) {
    await (await import("./hook-turn.ts")).waitToWake(host, input);
    return true;
  }
  if (format.isPrompt?.(input)) return (await import("./hook-prompt.ts")).askPrompt(host, input, print);
  const turns = flags.includes("--turns");
  const event = format.read?.(input, turns);
  if (!event) return false;
  await followSession(host, event, turns);
  const home = homeFolder();
  if (event.wasCompacted) {
    const reminder = event.session && (await (await import("./hook-decisions.ts")).remind(home, event.session));
    if (reminder && event.output) await print(event.output(reminder));
    return Boolean(reminder);
  }
  // This runs after every tool call, so with nothing waiting it stops here, having loaded nothing.
  const mayHaveNews = (event.output ?? event.callEnd) !== undefined && existsSync(newsMarker(home));
  if (!event.requestId && !mayHaveNews) return false;
  return (await import("./hook-event.ts")).tellHub(home, event, print);
}

/** Never fails. After a fault the host's own prompt does its job, and updates wait for the next tool result. */
export async function hook([client = "", ...flags]: string[]): Promise<void> {
  const hosts = HOSTS.filter((host) => host.hook);
  const host = hosts.find(({ name }) => name === client);
  if (!host?.hook) {
    console.error(`popask: hook takes ${hosts.map(({ name }) => name).join(" or ")}, and is run by that client.`);
    return;
  }
  const { silence } = host.hook;
  const printed = await run(host, host.hook, flags).catch((error) => console.error(`popask hook: ${error}`));
  if (!printed && silence) writeSync(1, silence);
}
