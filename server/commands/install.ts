import { parseArgs } from "node:util";
import { homeFolder } from "../home/paths.ts";
import { FEATURES, type Feature } from "../hosts/shared/setup.ts";
import type { System } from "../hosts/shared/system.ts";
import { recordAsAdded } from "../install/allow-tools.ts";
import { settingFaults } from "../install/client-checks.ts";
import { ClientFiles } from "../install/client-files.ts";
import { CLIENTS, type Client, clientsWith, namedClient, thisSystem } from "../install/clients.ts";
import { entryPlace, isOnThisMachine, readEntry } from "../install/entry.ts";
import type { Finding } from "../install/finding.ts";
import { namesAVersion } from "../install/lasting-paths.ts";
import { copyPackage } from "../install/package-copy.ts";
import { type Plan, planInstall } from "../install/plan.ts";
import { beforeSaving, saveChanged } from "../install/saving.ts";
import { InputError, messageOf } from "../protocol/errors.ts";
import { EXIT } from "./exit-codes.ts";

const PURPOSES: Record<Feature, string> = {
  hook: "hand your messages to the agent while it works",
  prompts: "answer its own questions and plans in the window",
  permissions: "answer its permission prompts in the window",
  turns: "know when it has stopped",
};

function stateOf(client: Client, system: System): string {
  try {
    const place = entryPlace(new ClientFiles(client, system));
    return `${(readEntry(client, place) ? "installed" : "not installed").padEnd(14)} ${place.file.name}`;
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

/** Those of the features that the client has. It is refused if it has none of them. */
function availableFeatures(client: Client, asked: Feature[]): Feature[] {
  const available = asked.filter((feature) => client.features?.includes(feature));
  const refusals = asked
    .filter((feature) => !available.includes(feature))
    .map((feature) => {
      const reason = client.whyNot?.[feature];
      const others = new Intl.ListFormat("en-GB").format(clientsWith(feature));
      return `--${feature} is for ${others}, not ${client.label}${reason ? `: ${reason}` : ""}.`;
    });
  if (refusals.length > 0 && available.length === 0) throw new InputError(refusals.join(" "));
  for (const refusal of refusals) console.error(`popask: ${refusal}`);
  return available;
}

/** Shows only popask's part of each file, since the rest may hold keys. */
function printPlan({ place, entry, launch, home, allowed, features, hooks, plugin }: Plan): void {
  const show = (name: string, text: string) => {
    console.error(`In ${name}:`);
    console.log(text.trimEnd());
  };
  show(place.file.name, place.file.format.set("", place.path, entry));
  if (hooks && features.length > 0) show(hooks.file.name, JSON.stringify(hooks.alone(features, launch, home), null, 2));
  if (plugin?.text && features.length > 0) show(plugin.name, plugin.text);
  if (allowed) console.error(`To run popask's tools without a prompt, ${allowed.fileName} needs ${allowed.setting}.`);
  if (launch.copy)
    console.error(`Without --print, popask is also copied to ${launch.copy.to}, which this entry needs.`);
  console.error("Nothing was written.");
}

function remainingFaults({ files, place, features, warnings }: Plan): Finding[] {
  try {
    return settingFaults(files, place, features);
  } catch (error) {
    if (warnings.size === 0) console.error(`popask: ${messageOf(error)}`);
    return [];
  }
}

function printOutcome(plan: Plan, changed: boolean): void {
  const { label } = plan.files.client;
  const faults = remainingFaults(plan);
  if (faults.length > 0) console.log(`popask is in the settings of ${label}, but will not work there yet.`);
  else if (changed) console.log(`popask is installed in ${label}. Restart it to load the tools.`);
  else console.log(`popask is already installed in ${label}. Nothing was changed.`);
  for (const { text, remedy } of faults) console.log(`  ${text} ${remedy}`);
}

function printAdvice({ files: { client, system }, launch: { node }, home, hooks }: Plan): void {
  if (client.advice) console.log(client.advice);
  if (client.hooks?.advice && hooks?.file.isChanged) console.log(client.hooks.advice);
  if (namesAVersion(node)) console.log(`The entry runs ${node}. If you remove that version, install popask again.`);
  if (hooks?.installed().length && home && system.platform === "win32") {
    console.log(`The hook cannot be given a home on Windows. Set POPASK_HOME to ${home} for your account.`);
  }
}

function printFeatures({ files: { client }, hooks, features }: Plan): void {
  // One feature's hooks can bring another with them.
  const installed = hooks?.features() ?? features;
  for (const feature of client.features ?? []) {
    if (installed.includes(feature)) console.log(`Set up to ${PURPOSES[feature]}.`);
    else console.log(`To ${PURPOSES[feature]}, run: popask install ${client.name} --${feature}`);
  }
}

function carryOut(plan: Plan): void {
  const { copy } = plan.launch;
  const copied = copy !== undefined && copyPackage(copy);
  if (copied) console.log(`Copied popask to ${copy.to}, because ${copy.from} will not last.`);
  const changed = saveChanged([...plan.files.opened, plan.plugin]) || copied;
  for (const { path } of plan.shadowed) console.log(`Removed a second entry, ${path.join(".")}, which was not in use.`);
  if (plan.allowed) recordAsAdded(plan.home ?? homeFolder(), plan.allowed);
  if (plan.allowed) console.log(`Allowed popask's own tools to run without a prompt: ${plan.allowed.setting}.`);
  printOutcome(plan, changed);
  printAdvice(plan);
  printFeatures(plan);
}

export async function run(args: string[]): Promise<number> {
  const flag = { type: "boolean" } as const;
  const options = { print: flag, hook: flag, prompts: flag, permissions: flag, turns: flag };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const asked = FEATURES.filter((feature) => values[feature]);
  if (positionals.length === 0 && asked.length === 0) listClients(thisSystem());
  else {
    const client = namedClient(positionals);
    const files = new ClientFiles(client, thisSystem());
    const plan = beforeSaving(() => planInstall(files, availableFeatures(client, asked)));
    for (const warning of plan.warnings) console.error(`popask: ${warning}`);
    if (values.print) printPlan(plan);
    else carryOut(plan);
  }
  return EXIT.ok;
}
