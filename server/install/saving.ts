import { InputError } from "../protocol/errors.ts";
import type { ConfigFile } from "./config-file.ts";

type EditedFile = Pick<ConfigFile, "name" | "isChanged" | "save">;

/** Runs the step that reads and edits files in memory, so that a refusal can say that they are as they were. */
export function beforeSaving<T>(edit: () => T): T {
  try {
    return edit();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${error.message} Nothing was changed.`) : error;
  }
}

/** Saves the files that were edited, and says so. Returns whether there were any. */
export function saveChanged(files: (EditedFile | undefined)[]): boolean {
  const changed = files.filter((file): file is EditedFile => file?.isChanged === true);
  for (const file of changed) {
    const backup = file.save();
    console.log(backup ? `Changed ${file.name} (backup: ${backup}).` : `Created ${file.name}.`);
  }
  return changed.length > 0;
}
