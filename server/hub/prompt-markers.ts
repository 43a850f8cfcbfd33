import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, namesIn } from "../home/disk.ts";
import type { PromptIds } from "../requests/host-prompts.ts";

/** An empty file for each id. */
export function promptMarkers(home: string): PromptIds {
  const folder = join(home, "prompts");
  return {
    values: () => namesIn(folder),
    add(id) {
      makeFolder(folder);
      writeFileSync(join(folder, id), "", { mode: 0o600 });
    },
    delete: (id) => rmSync(join(folder, id), { force: true }),
  };
}
