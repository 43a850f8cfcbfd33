import { existsSync, rmSync } from "node:fs";
import { lstat, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { ownerOfUpload } from "../home/attachments.ts";
import { errorCode, namesIn } from "../home/disk.ts";
import { DAY, limits, SECOND } from "../protocol/limits.ts";
import { MESSAGE_BOX } from "../protocol/records.ts";
import type { FileStore } from "./file-store.ts";

/** How long the rest of the home is kept. No request that could name a file lives longer than these two spans. */
const KEPT_FOR = {
  tickets: 8 * DAY,
  agents: limits.keptFor,
  unreadable: limits.keptFor,
  files: limits.openFor + limits.keptFor,
};

/** An asker copies a request's pictures a moment before the hub hears of that request. */
const NAMED_WITHIN = 5 * SECOND;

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

/** Reads the records as text, so that a damaged one or one from a later release keeps its files too. */
async function namedAttachments(home: string): Promise<Set<string>> {
  const named = new Set<string>();
  for (const folder of namesIn(home).filter((name) => !["files", "app", "secrets"].includes(name))) {
    for (const name of await readdir(join(home, folder), { recursive: true }).catch(noneIfAbsent([]))) {
      if (!name.includes(".json")) continue;
      const text = await readFile(join(home, folder, name), "utf8").catch(noneIfAbsent(""));
      for (const [id] of text.matchAll(/f[0-9a-f]{32}/g)) named.add(id);
    }
  }
  return named;
}

function noneIfAbsent<T>(none: T): (error: unknown) => T {
  return (error) => {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(errorCode(error) ?? "")) return none;
    throw error;
  };
}

/** Deletes what belongs to no request or message: removed attachments, and what a kill or a refusal left half done. */
export async function removeStrayFiles(store: FileStore, now: number): Promise<void> {
  const { home } = store;
  for (const id of store.ids()) {
    if (!existsSync(store.path(id, "request.json"))) rmSync(store.path(id), { recursive: true, force: true });
  }
  // A browser may hold a draft for these that the hub has yet to hear of.
  const inUse = new Set([MESSAGE_BOX, ...store.activeIds()]);
  const uploads = namesIn(join(home, "files"));
  const named = await namedAttachments(home);
  for (const id of uploads.filter((each) => !named.has(each))) {
    const owner = ownerOfUpload(home, id);
    const isNew = now - (await modifiedAt(join(home, "files", id))) < NAMED_WITHIN;
    if (owner ? !inUse.has(owner) : !isNew) store.removeAttachment(id);
  }
}
