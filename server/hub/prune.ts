import { lstat, rm } from "node:fs/promises";
import { join } from "node:path";
import { namesIn } from "../home/disk.ts";
import { DAY, limits } from "../protocol/limits.ts";
import type { FileStore } from "./file-store.ts";

/** How long the rest of the home is kept. No request that could name a file lives longer than these two spans. */
const KEPT_FOR = {
  tickets: 8 * DAY,
  agents: limits.keptFor,
  unreadable: limits.keptFor,
  files: limits.openFor + limits.keptFor,
};

interface Listeners {
  removed(id: string): void;
  failed(error: unknown): void;
}

async function modifiedAt(path: string): Promise<number> {
  return (await lstat(path).catch(() => undefined))?.mtimeMs ?? Infinity;
}

/** Deletes what has been settled for 30 days. It goes by file times, so a large home costs no parsing. */
export async function prune(store: FileStore, now: number, { removed, failed }: Listeners): Promise<void> {
  for (const id of store.ids()) {
    if (now - (await modifiedAt(store.path(id, "outcome.json"))) <= limits.keptFor) continue;
    try {
      if (!store.read(id)) continue;
      store.remove(id);
      removed(id);
    } catch (error) {
      // One request that cannot be deleted must not keep all the rest for ever.
      failed(error);
    }
  }
  for (const [folder, keptFor] of Object.entries(KEPT_FOR)) {
    for (const name of namesIn(join(store.home, folder))) {
      const path = join(store.home, folder, name);
      if (now - (await modifiedAt(path)) > keptFor) await rm(path, { recursive: true, force: true }).catch(failed);
    }
  }
}
