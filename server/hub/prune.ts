import { existsSync } from "node:fs";
import { lstat, readdir, readFile, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { ownerOfUpload } from "../home/attachments.ts";
import { errorCode, namesIn, removePath } from "../home/disk.ts";
import { keptFor } from "../home/keep-days.ts";
import { DAY, limits, SECOND } from "../protocol/limits.ts";
import { isQueued, MESSAGE_BOX } from "../protocol/records.ts";
import type { FileStore } from "./file-store.ts";

const TICKETS_KEPT_FOR = 8 * DAY;

/** An asker copies a request's pictures a moment before the hub hears of that request. */
const NAMED_WITHIN = 5 * SECOND;

interface Listeners {
  removed(id: string): void;
  failed(error: unknown): void;
}

async function modifiedAt(path: string): Promise<number> {
  return (await lstat(path).catch(() => undefined))?.mtimeMs ?? Infinity;
}

/** Deletes what has been settled for longer than `POPASK_KEEP_DAYS`. It goes by file times, so a large home costs no parsing. */
export async function prune(store: FileStore, now: number, { removed, failed }: Listeners): Promise<void> {
  const { home } = store;
  const kept = keptFor(home);
  // A short setting never takes what an agent has yet to hear.
  const unheardKept = Math.max(kept, limits.keptFor);
  for (const id of store.ids()) {
    const age = now - (await modifiedAt(store.path(id, "outcome.json")));
    if (age <= kept) continue;
    try {
      const progress = store.read(id)?.progress;
      if (!progress || (progress.deliveredAt === undefined && age <= unheardKept)) continue;
      const correction = progress.corrections?.at(-1);
      if (correction && now - correction.at <= (correction.attachments?.length ? unheardKept : kept)) continue;
      store.remove(id);
      removed(id);
    } catch (error) {
      // One request that cannot be deleted must not keep all the rest for ever.
      failed(error);
    }
  }
  const removeOlder = async (folder: string, span: number, mayGo = async (_name: string) => true) => {
    for (const name of namesIn(join(home, folder))) {
      const path = join(home, folder, name);
      if (now - (await modifiedAt(path)) > span && (await mayGo(name)))
        await rm(path, { recursive: true, force: true }).catch(failed);
    }
  };
  await removeOlder("tickets", TICKETS_KEPT_FOR);
  await removeOlder("unreadable", unheardKept);
  await removeOlder("agents", unheardKept);
  await removeOlder(
    "agents",
    kept,
    async (name) => !store.readMailbox(basename(name, ".json"))?.messages.some(isQueued),
  );
  // The records are read only if there is an old file to look for in them.
  let named: Set<string> | undefined;
  await removeOlder("files", limits.openFor + kept, async (id) => {
    named ??= await namedAttachments(home);
    return !named.has(id);
  });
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
    if (!existsSync(store.path(id, "request.json"))) removePath(store.path(id));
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
