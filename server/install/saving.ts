import { InputError } from "../protocol/errors.ts";
import type { ConfigFile } from "./config-file.ts";
import { whyUnwritable } from "./user-file.ts";

type EditedFile = Pick<ConfigFile, "name" | "isChanged" | "edits" | "save"> & { isDeleted?: boolean };

/** Runs the step that reads and edits files in memory, so that a refusal can say that they are as they were. */
export function beforeSaving<T>(edit: () => T): T {
  try {
    return edit();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${error.message} Nothing was changed.`) : error;
  }
}

/** Saves none unless all can be written, since half of an install could leave hooks without their entry. */
function checkWritable(changed: EditedFile[]): void {
  const refusals = changed.flatMap(({ name }) => whyUnwritable(name) ?? []);
  if (refusals.length === 0) return;
  const byHand = changed.flatMap(({ name, edits }) => [`In ${name}:`, ...edits.map((edit) => `  ${edit}`)]);
  const advice = "No settings were changed. Allow writing and run this again, or make these edits yourself, in order.";
  throw new Error([`${refusals.join(" ")} ${advice}`, ...byHand].join("\n"));
}

/** Saves the files that were edited, and says so. Returns whether there were any. */
export function saveChanged(files: (EditedFile | undefined)[]): boolean {
  const changed = files.filter((file): file is EditedFile => file?.isChanged === true);
  checkWritable(changed);
  for (const file of changed) {
    const backup = file.save();
    if (backup) console.log(`Changed ${file.name} (backup: ${backup}).`);
    else console.log(`${file.isDeleted ? "Deleted" : "Created"} ${file.name}.`);
  }
  return changed.length > 0;
}
