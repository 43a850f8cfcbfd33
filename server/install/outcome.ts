import { saveInHome } from "../home/disk.ts";
import { homeFolder } from "../home/paths.ts";
import type { Feature } from "../hosts/shared/setup.ts";
import { messageOf } from "../protocol/errors.ts";
import { recordOf } from "./allow-tools.ts";
import { settingFaults } from "./client-checks.ts";
import type { Finding } from "./finding.ts";
import { namesAVersion } from "./lasting-paths.ts";
import { copyPackage } from "./package-copy.ts";
import type { Plan } from "./plan.ts";
import { saveChanged } from "./saving.ts";

export const PURPOSES: Record<Feature, string> = {
  hook: "hand your messages to the agent while it works",
  prompts: "show its own questions and plans in the window",
  permissions: "show its permission prompts in the window",
  turns: "tell you when it has stopped",
};

/** Shows only popask's part of each file, since the rest may hold keys. */
export function printPlan({ entry, fields, launch, home, allowed, features, hooks, plugin }: Plan): void {
  const show = (name: string, text: string) => {
    console.error(`In ${name}:`);
    console.log(text.trimEnd());
  };
  show(entry.file.name, entry.file.format.set("", entry.path, fields));
  if (hooks && features.length > 0) show(hooks.file.name, JSON.stringify(hooks.alone(features, launch, home), null, 2));
  if (plugin?.text && features.length > 0) show(plugin.name, plugin.text);
  if (allowed) console.error(`To run popask's tools without a prompt, ${allowed.file.name} needs ${allowed.setting}.`);
  if (launch.copy)
    console.error(`Without --print, popask is also copied to ${launch.copy.to}, which this entry needs.`);
  console.error("Nothing was written.");
}

function remainingFaults({ files, features, warnings }: Plan): Finding[] {
  try {
    return settingFaults(files, features);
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
  const installed = hooks?.features() ?? features;
  for (const feature of client.features ?? []) {
    const reason = features.includes(feature) ? "" : ", which comes with the other hooks";
    if (installed.includes(feature)) console.log(`Set up to ${PURPOSES[feature]}${reason}.`);
    else console.log(`To ${PURPOSES[feature]}, run: popask install ${client.name} --${feature}`);
  }
}

export async function carryOut(plan: Plan): Promise<void> {
  const { launch, allowed, home = homeFolder() } = plan;
  const { copy } = launch;
  const copied = copy !== undefined && (await copyPackage(copy));
  if (copied) console.log(`Copied popask to ${copy.to}, because ${copy.from} will not last.`);
  const changed = saveChanged([...plan.files.opened, plan.plugin]) || copied;
  for (const { path } of plan.shadowed) console.log(`Removed a second entry, ${path.join(".")}, which was not in use.`);
  if (allowed) saveInHome(home, recordOf(home, allowed), "");
  if (allowed) console.log(`Allowed popask's own tools to run without a prompt: ${allowed.setting}.`);
  printOutcome(plan, changed);
  printAdvice(plan);
  printFeatures(plan);
}
