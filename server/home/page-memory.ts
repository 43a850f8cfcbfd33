import { join } from "node:path";
import type { PageMemory } from "../requests/window-policy.ts";
import { readOwnFile, replaceFile } from "./disk.ts";

const pathOf = (home: string) => join(home, "window.json");

/** A page knows one endpoint, so under any other it will not come back. */
export function readPageMemory(home: string, endpoint: number): PageMemory {
  try {
    const saved = JSON.parse(readOwnFile(pathOf(home))?.toString() ?? "");
    return { pageOpen: saved.pageOpen === true && saved.endpoint === endpoint, seenUpTo: Number(saved.seenUpTo) || 0 };
  } catch {
    return { pageOpen: false, seenUpTo: 0 };
  }
}

export function savePageMemory(home: string, endpoint: number, memory: PageMemory): void {
  replaceFile(pathOf(home), JSON.stringify({ ...memory, endpoint }));
}
