import { join } from "node:path";
import { readOwnFile, replaceFile } from "../home/disk.ts";
import type { PageMemory } from "../requests/windows.ts";

const pathOf = (home: string) => join(home, "window.json");

const NO_PAGES = { pageOpen: false, seenUpTo: 0 };

/** A page knows one endpoint. Under any other it will not come back, and not because the person closed it. */
export function readPageMemory(home: string, endpoint: number): PageMemory {
  try {
    const saved = JSON.parse(readOwnFile(pathOf(home))?.toString() ?? "");
    if (saved.endpoint !== endpoint) return NO_PAGES;
    return { pageOpen: saved.pageOpen === true, seenUpTo: Number(saved.seenUpTo) || 0 };
  } catch {
    return NO_PAGES;
  }
}

export function savePageMemory(home: string, endpoint: number, memory: PageMemory): void {
  replaceFile(pathOf(home), JSON.stringify({ ...memory, endpoint }));
}
