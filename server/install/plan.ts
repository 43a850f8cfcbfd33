import { homeFolder } from "../home/paths.ts";
import { FEATURES, type Feature } from "../hosts/shared/setup.ts";
import { messageOf } from "../protocol/errors.ts";
import { readAllowance } from "./allow-tools.ts";
import type { ClientFiles } from "./client-files.ts";
import { findEntries, homeSetting, profileEntries, removeEntry, updateEntry } from "./entry.ts";
import { openHooks } from "./hooks.ts";
import { lastingLaunch } from "./lasting-paths.ts";
import { openPlugin } from "./plugin-file.ts";
import { whyUnwritable } from "./user-file.ts";

export type Plan = ReturnType<typeof planInstall>;

/** Makes every edit in memory, so that a fault in one file leaves them all as they were. */
export function planInstall(files: ClientFiles, asked: Feature[], dropped: Feature[] = []) {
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

  const { entry, shadowed } = findEntries(files);
  const home = homeSetting(files.system.env, entry);
  const launch = lastingLaunch(home ?? homeFolder());
  const fields = updateEntry(files, entry, launch);
  for (const each of shadowed) removeEntry(each);
  ifPossible(() => profileEntries(files).map((profile) => updateEntry(files, profile, launch)));

  const allowed = ifPossible(() => {
    const allowance = readAllowance(files, entry);
    if (!allowance || allowance.isSet) return undefined;
    const { file, path, value, setting } = allowance;
    // With a feature asked for, saving refuses the whole install instead, and lists every edit.
    const refusal = asked.length === 0 && file !== entry.file && whyUnwritable(file.name);
    if (refusal) throw new Error(`${refusal} To run popask's tools without a prompt, it needs ${setting}.`);
    file.merge(path, value);
    return allowance;
  });

  // Hooks that are installed already are pointed at this popask too, so that they and the entry never name different copies.
  const hooks = ifPossible(() => openHooks(files, [launch.cli, ...entry.words]));
  const plugin = ifPossible(() => openPlugin(files));
  const had = hooks?.features() ?? plugin?.installed?.features ?? [];
  const features = FEATURES.filter((feature) => [...asked, ...had].includes(feature) && !dropped.includes(feature));
  if (dropped.some((feature) => had.includes(feature))) hooks?.keepOnly(features);
  const asksForPrompts = asked.includes("prompts") || asked.includes("permissions");
  hooks?.set(features, launch, home, asksForPrompts);
  for (const warning of hooks?.doubles() ?? []) warnings.add(warning);
  if (features.length === 0) plugin?.remove();
  else plugin?.set({ command: [launch.node, launch.cli], env: findEntries(files).entry.env, features });
  return { files, entry, fields, shadowed, launch, home, allowed, features, hooks, plugin, warnings };
}
