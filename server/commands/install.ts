import { parseArgs } from "node:util";
import { homeFolder } from "../home/paths.ts";
import { CLIENTS, type Client, namedClient } from "../install/clients.ts";
import { entryFile, entryPath, homeSetting, isOnThisMachine, readEntry, wantedEntry } from "../install/entry.ts";
import { hookCommand } from "../install/hook-command.ts";
import { type Hooks, openHooks } from "../install/hooks.ts";
import { lastingLaunch, namesAVersion } from "../install/lasting-paths.ts";
import { type System, thisSystem } from "../install/locations.ts";
import { copyPackage } from "../install/package-copy.ts";
import { beforeSaving, saveChanged } from "../install/saving.ts";
import { InputError, messageOf } from "../protocol/errors.ts";
import { EXIT } from "./exit-codes.ts";

function stateOf(client: Client, system: System): string {
  try {
    const file = entryFile(client, system);
    return `${(readEntry(client, file) ? "installed" : "not installed").padEnd(14)} ${file.name}`;
  } catch (error) {
    return `${"unreadable".padEnd(14)} ${messageOf(error)}`;
  }
}

function listClients(system: System): void {
  const found = CLIENTS.filter((client) => isOnThisMachine(client, system));
  const others = CLIENTS.filter((client) => !found.includes(client));
  console.log(found.length > 0 ? "Clients found:" : "No client was found.");
  for (const client of found) console.log(`  ${client.name.padEnd(15)} ${stateOf(client, system)}`);
  if (others.length > 0) console.log(`Not found: ${others.map(({ name }) => name).join(", ")}.`);
  console.log(`To add popask to one, run: popask install ${found[0]?.name ?? "CLIENT"}`);
}

/** A hook that is there already follows the entry, asked for or not, so that the two never name different copies. */
function hooksToSet(open: () => Hooks | undefined, asked: boolean): Hooks | undefined {
  if (asked) return open();
  try {
    const hooks = open();
    return hooks?.commands().length ? hooks : undefined;
  } catch (error) {
    console.error(`popask: ${messageOf(error)} Any hook in that file stays as it is.`);
    return undefined;
  }
}

/** Makes every edit in memory, so that a fault in one file leaves them all as they were. */
function planInstall(client: Client, system: System, wantsHook: boolean) {
  if (wantsHook && !client.hook) {
    const names = CLIENTS.filter(({ hook }) => hook).map(({ name }) => name);
    throw new InputError(`There is no hook for ${client.label}. --hook is for ${names.join(" and ")}.`);
  }
  const file = entryFile(client, system);
  const old = readEntry(client, file);
  const home = homeSetting(system.env, old);
  const launch = lastingLaunch(home ?? homeFolder());
  const entry = wantedEntry(client, system, launch, old);
  file.merge(entryPath(client), entry);

  const ownPaths = [launch.cli, ...(old?.words ?? [])];
  const hooks = hooksToSet(() => openHooks(client, system, ownPaths), wantsHook);
  const hook = hooks && { hooks, command: hookCommand(client.name, launch, system.platform, home) };
  hook?.hooks.set(hook.command);
  return { client, system, file, entry, launch, home, hook };
}

type Plan = ReturnType<typeof planInstall>;

/** Shows only popask's part of each file, since the rest may hold keys. */
function printPlan({ client, file, entry, launch, hook }: Plan): void {
  console.error(`In ${file.name}:`);
  console.log(file.format.set("", entryPath(client), entry).trimEnd());
  if (hook) {
    console.error(`In ${hook.hooks.file.name}:`);
    console.log(JSON.stringify(hook.hooks.alone(hook.command), null, 2));
  }
  if (launch.copy)
    console.error(`Without --print, popask is also copied to ${launch.copy.to}, which this entry needs.`);
  console.error("Nothing was written.");
}

function carryOut({ client, system, file, launch, home, hook }: Plan): void {
  const { copy, node } = launch;
  const copied = copy !== undefined && copyPackage(copy);
  if (copied) console.log(`Copied popask to ${copy.to}, because ${copy.from} will not last.`);
  const changed = saveChanged([file, hook?.hooks.file]) || copied;
  console.log(
    changed
      ? `popask is installed in ${client.label}. Restart it to load the tools.`
      : `popask is already installed in ${client.label}. Nothing was changed.`,
  );
  if (namesAVersion(node)) console.log(`The entry runs ${node}. If you remove that version, install popask again.`);
  if (hook && home && system.platform === "win32") {
    console.log(`The hook cannot be given a home on Windows. Set POPASK_HOME to ${home} for your account.`);
  }
  if (client.hook && !hook) {
    console.log("A hook can hand your messages to the agent while it works.");
    console.log(`To add it, run: popask install ${client.name} --hook`);
  }
}

export async function run(args: string[]): Promise<number> {
  const options = { print: { type: "boolean" }, hook: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length === 0 && !values.hook) listClients(thisSystem());
  else {
    const client = namedClient(positionals);
    const plan = beforeSaving(() => planInstall(client, thisSystem(), values.hook === true));
    if (values.print) printPlan(plan);
    else carryOut(plan);
  }
  return EXIT.ok;
}
