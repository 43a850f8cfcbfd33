import { parseArgs } from "node:util";
import { homeFolder } from "../home/paths.ts";
import { forgetAdded, openAllowance, wasAdded } from "../install/allow-tools.ts";
import { ClientFiles } from "../install/client-files.ts";
import { namedClient, thisSystem } from "../install/clients.ts";
import { entryPlace, homeSetting, placesWithEntry, profilePlaces, readEntry, removeEntry } from "../install/entry.ts";
import { openHooks } from "../install/hooks.ts";
import { openPlugin } from "../install/plugin-file.ts";
import { beforeSaving, saveChanged } from "../install/saving.ts";
import { EXIT } from "./exit-codes.ts";

/** Returns what is left to do once the files are saved. */
function removeFrom(files: ClientFiles): () => void {
  const profiles = profilePlaces(files).filter((place) => readEntry(files.client, place));
  const places = [...placesWithEntry(files), ...profiles];
  const entries = places.flatMap((place) => readEntry(files.client, place) ?? []);
  const home = homeSetting(files.system.env, entries[0]) ?? homeFolder();
  const hooks = openHooks(
    files,
    entries.flatMap(({ words }) => words),
  );
  hooks?.remove();
  const allowance = openAllowance(files, entryPlace(files));
  if (allowance && wasAdded(home, allowance)) allowance.remove();
  for (const place of places) removeEntry(place);
  return () => {
    for (const event of hooks?.wrappedEvents() ?? [])
      console.log(`Left your own ${event} hook in ${hooks?.file.name}, which still runs popask.`);
    if (!allowance) return;
    forgetAdded(home, allowance);
    if (allowance.isSet())
      console.log(`Left ${allowance.setting} of ${allowance.fileName}: there is no record that install added it.`);
  };
}

export async function run(args: string[]): Promise<number> {
  const client = namedClient(parseArgs({ args, allowPositionals: true }).positionals);
  const files = new ClientFiles(client, thisSystem());
  const plugin = beforeSaving(() => openPlugin(files));
  plugin?.remove();
  const finish = beforeSaving(() => removeFrom(files));
  // The entry helps to recognise the hooks, so it is saved last, in case this has to be run again.
  const saved = saveChanged([plugin, ...files.opened.toReversed()]);
  finish();
  console.log(
    saved
      ? `popask is removed from ${client.label}. Restart it to unload the tools.`
      : `popask is not installed in ${client.label}. Nothing was changed.`,
  );
  return EXIT.ok;
}
