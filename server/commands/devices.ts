import { parseArgs } from "node:util";
import { callHub } from "../asker/call-hub.ts";
import type { ListedDevice } from "../protocol/devices.ts";
import { InputError } from "../protocol/errors.ts";
import { DAY, HOUR, MINUTE } from "../protocol/limits.ts";
import { commandSettings } from "./settings.ts";

const UNITS = [
  ["day", DAY],
  ["hour", HOUR],
  ["minute", MINUTE],
] as const;

function lastUse({ connected, lastUsedAt }: ListedDevice): string {
  if (connected) return "connected now";
  const age = Date.now() - lastUsedAt;
  const [unit, span] = UNITS.find(([, span]) => age >= span) ?? [];
  return unit && span ? new Intl.RelativeTimeFormat("en").format(-Math.floor(age / span), unit) : "just now";
}

function table(devices: ListedDevice[]): string {
  const width = Math.max("Name".length, ...devices.map(({ name }) => name.length));
  const row = (name: string, kind: string, used: string) => `${name.padEnd(width)}  ${kind.padEnd(6)}  ${used}`;
  const rows = devices.map((device) => row(device.name, device.paired ? "paired" : "local", lastUse(device)));
  return [row("Name", "Kind", "Last use"), ...rows].join("\n");
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { all: { type: "boolean" } } });
  const [action, ...words] = positionals;
  if (action === undefined && !values.all) {
    const devices = await callHub(commandSettings(), "devices", {});
    console.log(devices.length > 0 ? table(devices) : "No browser is listed. popask pair adds a phone.");
    return;
  }

  // A name with spaces needs no quotes.
  const name = words.join(" ");
  if (action !== "revoke" || Boolean(name) === Boolean(values.all)) {
    throw new InputError("Use popask devices, popask devices revoke NAME, or popask devices revoke --all.");
  }
  const revoked = await callHub(commandSettings(), "revoke", values.all ? { all: true } : { name });
  for (const device of revoked) console.log(`Revoked ${device.name}.`);
  if (values.all) console.log("Every token and pairing code is void. The next window opens as usual.");
}
