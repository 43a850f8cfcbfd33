import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../protocol/limits.ts";
import { newPageUrl } from "./credentials.ts";
import type { Endpoint } from "./endpoint.ts";
import { Markers } from "./markers.ts";

const AWAITED_FOR = DAY;

const printedIn = (home: string) => new Markers(join(home, "printed"));

/** A link for the person to open later. The hub stays up until they do, even with no agent running. */
export function newAwaitedUrl(home: string, endpoint: Endpoint): string {
  const url = newPageUrl(endpoint, "l");
  const [ticketId = ""] = new URL(url).searchParams.get("ticket")?.split(".") ?? [];
  printedIn(home).add(ticketId);
  return url;
}

/** Whether a recent link has yet to be opened. Forgets the others. */
export function awaitsLink(home: string): boolean {
  const printed = printedIn(home);
  for (const ticketId of printed.values()) {
    const marker = join(printed.folder, ticketId);
    const age = Date.now() - (statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (age < AWAITED_FOR && !existsSync(join(home, "tickets", ticketId))) return true;
    printed.delete(ticketId);
  }
  return false;
}
