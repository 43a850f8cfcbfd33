import { homeFolder, newsMarker } from "../home/paths.ts";
import { HOSTS } from "../hosts/index.ts";
import type { HookFormat } from "../hosts/shared/hook-format.ts";
import type { Host } from "../hosts/shared/host.ts";

// Importing node:fs would load its promises and streams too, which is a good part of this command's time.
const { existsSync, readFileSync, writeSync } = process.getBuiltinModule("node:fs");

function write(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.once("error", reject);
    process.stdout.write(text, (error) => (error ? reject(error) : resolve()));
  });
}

const print = (output: object) => write(`${JSON.stringify(output)}\n`);

/** Returns whether it has printed anything that takes the place of the host's `silence`. */
async function run(host: Host, format: HookFormat): Promise<boolean> {
  const input = JSON.parse(readFileSync(0, "utf8").replace(/^\ufeff/, ""));
  if (format.isPrompt?.(input)) {
    const { askPrompt } = await import("./hook-prompt.ts");
    return askPrompt(host, input, print);
  }
  const event = format.read?.(input);
  const home = homeFolder();
  // This runs after every tool call, so with nothing waiting it stops here, having loaded nothing.
  if (!event || (!event.requestId && !existsSync(newsMarker(home)))) return false;
  const { tellHub } = await import("./hook-event.ts");
  return tellHub(home, event, print);
}

/** Never fails. After a fault the host's own prompt does its job, and updates wait for the next tool result. */
export async function hook([client = ""]: string[]): Promise<void> {
  const hosts = HOSTS.filter((host) => host.hook);
  const host = hosts.find(({ name }) => name === client);
  if (!host?.hook) {
    console.error(`popask: hook takes ${hosts.map(({ name }) => name).join(" or ")}, and is run by that client.`);
    return;
  }
  const { silence } = host.hook;
  const printed = await run(host, host.hook).catch((error) => console.error(`popask hook: ${error}`));
  if (!printed && silence) writeSync(1, silence);
}
