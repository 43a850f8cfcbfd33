import { homeFolder, newsMarker } from "../home/paths.ts";
import { HOSTS } from "../hosts/index.ts";
import type { HookFormat } from "../hosts/shared/hook-format.ts";

// Importing node:fs would load its promises and streams too, which is a good part of this command's time.
const { existsSync, readFileSync, writeSync } = process.getBuiltinModule("node:fs");

function write(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.once("error", reject);
    process.stdout.write(text, (error) => (error ? reject(error) : resolve()));
  });
}

async function deliver(format: HookFormat): Promise<boolean> {
  const event = format.read(JSON.parse(readFileSync(0, "utf8").replace(/^\ufeff/, "")));
  const home = homeFolder();
  // This runs after every tool call, so with nothing waiting it stops here, having loaded nothing.
  if (!event || (!event.requestId && !existsSync(newsMarker(home)))) return false;
  const { handOver } = await import("./hook-delivery.ts");
  return handOver(home, event, (text) => write(`${JSON.stringify(format.output(text))}\n`));
}

/** Never fails: a broken hook must not disturb the agent, and the updates wait for its next tool result. */
export async function hook([client = ""]: string[]): Promise<void> {
  const hosts = HOSTS.filter(({ setup }) => setup?.hooks);
  const host = hosts.find(({ name }) => name === client);
  if (!host)
    console.error(`popask: hook takes ${hosts.map(({ name }) => name).join(" or ")}, and is run by that client.`);
  const format = host?.hook;
  if (!format) return;
  const delivered = await deliver(format).catch((error) => console.error(`popask hook: ${error}`));
  if (!delivered && format.silence) writeSync(1, format.silence);
}
