import { homeFolder } from "../home/paths.ts";
import { FEATURES, type Feature } from "../hosts/shared/setup.ts";
import { messageOf } from "../protocol/errors.ts";
import { openAllowance } from "./allow-tools.ts";
import type { ClientFiles } from "./client-files.ts";
import {
  entryPlace,
  homeSetting,
  profilePlaces,
  readEntry,
  removeEntry,
  shadowedPlaces,
  wantedEntry,
} from "./entry.ts";
import { openHooks } from "./hooks.ts";
import { lastingLaunch } from "./lasting-paths.ts";
import { openPlugin } from "./plugin-file.ts";
import { whyUnwritable } from "./user-file.ts";

export type Plan = ReturnType<typeof planInstall>;

/** Makes every edit in memory, so that a fault in one file leaves them all as they were. */
export function planInstall(files: ClientFiles, asked: Feature[], dropped: Feature[] = []) {
  const { client, system } = files;
  const warnings = new Set<string>();

  /** The server works without its hooks and rules, so their files stop only an install that asked for them. */
  function ifPossible<T>(edit: () => T): T | undefined {
    try {
      return edit();
    } catch (error) {
      if (asked.length + dropped.length > 0) throw error;
      warnings.add(`${messageOf(error)} That file stays as it is.`);
      return undefined;
    }
  }

  const place = entryPlace(files);
  const old = readEntry(client, place);
  const home = homeSetting(system.env, old);
  const launch = lastingLaunch(home ?? homeFolder());
  const entry = wantedEntry(files, place, launch, old);
  const shadowed = shadowedPlaces(files);
  place.file.merge(place.path, entry);
  for (const each of shadowed) removeEntry(each);
  ifPossible(() => {
    for (const profile of profilePlaces(files))
      profile.file.merge(profile.path, wantedEntry(files, profile, launch, readEntry(client, profile)));
  });

  const allowed = ifPossible(() => {
    const allowance = openAllowance(files, place);
    if (!allowance || allowance.isSet()) return undefined;
    // With a feature asked for, saving refuses the whole install instead, and lists every edit.
    const refusal = asked.length === 0 && allowance.fileName !== place.file.name && whyUnwritable(allowance.fileName);
    if (refusal) throw new Error(`${refusal} To run popask's tools without a prompt, it needs ${allowance.setting}.`);
    return allowance.set() ? allowance : undefined;
  });

  // What is there already follows the entry, asked for or not, so that the two never name different copies.
  const hooks = ifPossible(() => openHooks(files, [launch.cli, ...(old?.words ?? [])]));
  const plugin = ifPossible(() => openPlugin(files));
  const had = hooks?.features() ?? plugin?.installed?.features ?? [];
  const features = FEATURES.filter((feature) => [...asked, ...had].includes(feature) && !dropped.includes(feature));
  if (dropped.some((feature) => had.includes(feature))) hooks?.keepOnly(features);
  const asksForPrompts = asked.includes("prompts") || asked.includes("permissions");
  hooks?.set(features, launch, home, asksForPrompts);
  for (const warning of hooks?.doubles() ?? []) warnings.add(warning);
  if (features.length === 0) plugin?.remove();
  else plugin?.set({ command: [launch.node, launch.cli], env: readEntry(client, place)?.env ?? {}, features });
  return { files, place, entry, shadowed, launch, home, allowed, features, hooks, plugin, warnings };
}
