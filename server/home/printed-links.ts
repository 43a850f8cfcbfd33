import { existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../protocol/limits.ts";
import { newPageUrl } from "./credentials.ts";
import { makeFolder, namesIn, replaceFile } from "./disk.ts";
import type { Endpoint } from "./endpoint.ts";

const AWAITED_FOR = DAY;

const folderOf = (home: string) => join(home, "printed");

/** A link that the hub stays up for, though no agent may be running. */
export function newAwaitedUrl(home: string, endpoint: Endpoint): string {
  const url = newPageUrl(endpoint, "l");
  const [ticketId = ""] = new URL(url).searchParams.get("ticket")?.split(".") ?? [];
  makeFolder(folderOf(home));
  replaceFile(join(folderOf(home), ticketId), "");
  return url;
}

/** Whether a recent link has yet to be opened. Forgets the others. */
export function awaitsLink(home: string): boolean {
  for (const ticketId of namesIn(folderOf(home))) {
    const marker = join(folderOf(home), ticketId);
    const age = Date.now() - (statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (age < AWAITED_FOR && !existsSync(join(home, "tickets", ticketId))) return true;
    rmSync(marker, { force: true, recursive: true });
  }
  return false;
}
