import { join } from "node:path";
import { digest } from "../protocol/digest.ts";
import type { ClientFiles } from "./client-files.ts";
import type { ConfigFile } from "./config-file.ts";
import type { Entry } from "./entry.ts";
import { listOf, type Path } from "./format.ts";

/** Some clients ask before each tool's first call, and no window opens until then. This setting spares the person that. */
export interface Allowance {
  file: ConfigFile;
  path: Path;
  value: unknown;
  /** The setting, in words for the person. */
  setting: string;
  /** A `false` counts too, since it is the person's own choice. */
  isSet: boolean;
}

export function readAllowance(files: ClientFiles, entry: Entry): Allowance | undefined {
  const how = files.client.allowTools;
  if (!how) return undefined;
  if ("entryKey" in how) {
    const [path, setting] = [[...entry.path, how.entryKey], `"${how.entryKey}": true in its entry`];
    return { file: entry.file, path, value: true, setting, isSet: entry.file.get(path) !== undefined };
  }
  const file = files.open(how.file(files.system));
  const rules = listOf(file.get(how.list));
  const isSet = rules.includes(how.rule);
  const path = [...how.list, isSet ? rules.indexOf(how.rule) : rules.length];
  return { file, path, value: how.rule, setting: `"${how.rule}" in ${how.list.join(".")}`, isSet };
}

export function removeAllowance({ file, path }: Allowance): void {
  file.remove(path);
  // A rule takes along the list and the tables that held nothing else.
  if (typeof path.at(-1) !== "number") return;
  for (let depth = path.length - 1; depth > 0; depth--) file.removeIfEmpty(path.slice(0, depth));
}

/** A rule looks the same whoever wrote it, so this file in the home records that `install` did. */
export const recordOf = (home: string, { file }: Allowance) => join(home, "allowed", digest(file.name));
