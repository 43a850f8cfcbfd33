import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { removePath } from "../home/disk.ts";
import { homeFolder } from "../home/paths.ts";
import { readAllowance, recordOf, removeAllowance } from "../install/allow-tools.ts";
import { ClientFiles } from "../install/client-files.ts";
import { namedClient } from "../install/clients.ts";
import { findEntries, homeSetting, profileEntries, removeEntry } from "../install/entry.ts";
import { openHooks } from "../install/hooks.ts";
import { openPlugin } from "../install/plugin-file.ts";
import { beforeSaving, saveChanged } from "../install/saving.ts";

/** Makes every edit in memory. The `allowance` that it returns is as the edits leave it. */
function planRemoval(files: ClientFiles) {
  const { entry, all } = findEntries(files);
  const entries = [...all, ...profileEntries(files).filter(({ exists }) => exists)];
  const home = homeSetting(files.system.env, entry) ?? homeFolder();
  const knownPaths = entries.flatMap(({ words }) => words);
  const [hooks, plugin, allowance] = [openHooks(files, knownPaths), openPlugin(files), readAllowance(files, entry)];
  hooks?.remove();
  plugin?.remove();
  if (allowance?.isSet && existsSync(recordOf(home, allowance))) removeAllowance(allowance);
  for (const each of entries) removeEntry(each);
  return { home, hooks, plugin, allowance: readAllowance(files, entry) };
}

export async function run(args: string[]): Promise<void> {
  const client = namedClient(parseArgs({ args, allowPositionals: true }).positionals);
  const files = new ClientFiles(client);
  const { home, hooks, plugin, allowance } = beforeSaving(() => planRemoval(files));
  // The entry helps to recognise the hooks, so it is saved last, in case this has to be run again.
  const saved = saveChanged([plugin, ...files.opened.toReversed()]);
  if (allowance) removePath(recordOf(home, allowance));
  for (const event of hooks?.wrappedEvents() ?? [])
    console.log(`Left your own ${event} hook in ${hooks?.file.name}, which still runs popask.`);
  if (allowance?.isSet)
    console.log(`Left ${allowance.setting} of ${allowance.file.name}: there is no record that install added it.`);
  if (saved) console.log(`popask is removed from ${client.label}. Restart it to unload the tools.`);
  else console.log(`popask is not installed in ${client.label}. Nothing was changed.`);
}
