import { join } from "node:path";
import { parseArgs } from "node:util";
import { renderUnicodeCompact } from "uqr";
import { callHub } from "../asker/call-hub.ts";
import { phoneEnvironment } from "../home/phone-settings.ts";
import type { Settings } from "../home/settings.ts";
import { EXIT } from "./exit-codes.ts";
import { commandSettings } from "./settings.ts";

/** Outside the range that the hub picks its own port from. */
const SUGGESTED_PORT = 8747;

function setUpAdvice({ home, publicUrl, publicPort }: Settings): string {
  const missing = [publicUrl ? [] : "POPASK_PUBLIC_URL", publicPort ? [] : "POPASK_PUBLIC_PORT"].flat();
  const port = publicPort ?? SUGGESTED_PORT;
  const config = { public_url: publicUrl ?? "https://MACHINE.TAILNET.ts.net", public_port: port };
  return `A phone reaches popask through an HTTPS proxy of your own, and ${missing.join(" and ")} ${missing.length > 1 ? "are" : "is"} not set.

1. Point a proxy at http://127.0.0.1:${port}. With Tailscale on this machine and on the phone, run:

     tailscale serve --bg ${port}

2. Put its https address and that port in ${join(home, "config.json")}:

     ${JSON.stringify(config)}

3. Run popask pair again.

To be told on the phone, also set "notify_url" to an ntfy topic that nobody can guess.`;
}

/** Light blocks are drawn, so on a light terminal the code would be a negative unless the colours are set. */
function drawCode(link: string): string {
  const code = renderUnicodeCompact(link, { border: 2 });
  return process.stdout.isTTY ? code.replace(/^.+$/gm, "\u001b[97;40m$&\u001b[0m") : code;
}

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { name: { type: "string" } } });
  const settings = commandSettings();
  if (!settings.publicUrl || !settings.publicPort) {
    console.error(setUpAdvice(settings));
    return EXIT.badInput;
  }
  const environment = phoneEnvironment();
  const link = await callHub(settings, "pair", { name: values.name, environment });
  console.log(
    `${drawCode(link)}\n\nScan the code, or open this link on the phone. It works once, for 10 minutes.\n${link}`,
  );
  if (environment.POPASK_PUBLIC_URL || environment.POPASK_PUBLIC_PORT) {
    const config = join(settings.home, "config.json");
    console.error(`\nYour agents may not have this shell's variables. To be sure, put the settings in ${config}.`);
  }
  return EXIT.ok;
}
