import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { makeFolder, prepareHome, removePath, writeOnce } from "../home/disk.ts";
import { digest } from "../protocol/digest.ts";
import type { ClientFiles } from "./client-files.ts";
import type { EntryPlace } from "./entry.ts";
import { listOf, type Path } from "./format.ts";

/** Some clients ask before each tool's first call, and no window opens until the person agrees there. */
export interface Allowance {
  fileName: string;
  /** The setting, in words for the person. */
  setting: string;
  isSet(): boolean;
  /** Returns whether that changed anything. */
  set(): boolean;
  remove(): void;
}

function keyInEntry({ file, path }: EntryPlace, key: string): Allowance {
  // False is the person's own choice, and stays.
  const isSet = () => file.get([...path, key]) !== undefined;
  return {
    fileName: file.name,
    setting: `"${key}": true in its entry`,
    isSet,
    set() {
      if (isSet()) return false;
      file.merge([...path, key], true);
      return true;
    },
    remove: () => file.remove([...path, key]),
  };
}

function ruleInList(files: ClientFiles, fileName: string, list: Path, rule: string): Allowance {
  const file = files.open(fileName);
  const rules = () => listOf(file.get(list));
  const isSet = () => rules().includes(rule);
  return {
    fileName,
    setting: `"${rule}" in ${list.join(".")}`,
    isSet,
    set() {
      if (isSet()) return false;
      file.merge([...list, rules().length], rule);
      return true;
    },
    remove() {
      if (!isSet()) return;
      file.remove([...list, rules().indexOf(rule)]);
      for (let depth = list.length; depth > 0; depth--) file.removeIfEmpty(list.slice(0, depth));
    },
  };
}

export function openAllowance(files: ClientFiles, place: EntryPlace): Allowance | undefined {
  const how = files.client.allowTools;
  if (!how) return undefined;
  return "entryKey" in how
    ? keyInEntry(place, how.entryKey)
    : ruleInList(files, how.file(files.system), how.list, how.rule);
}

/** A rule looks the same whoever wrote it, so the home records that `install` did. */
const recordOf = (home: string, { fileName }: Allowance) => join(home, "allowed", digest(fileName));

export function recordAsAdded(home: string, allowance: Allowance): void {
  prepareHome(home);
  makeFolder(dirname(recordOf(home, allowance)));
  writeOnce(recordOf(home, allowance), "");
}

export function wasAdded(home: string, allowance: Allowance): boolean {
  return existsSync(recordOf(home, allowance));
}

export function forgetAdded(home: string, allowance: Allowance): void {
  removePath(recordOf(home, allowance));
}
