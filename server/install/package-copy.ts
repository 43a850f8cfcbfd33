import { existsSync, renameSync, writeFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, join } from "node:path";
import { newId, prepareHome, readOwnFile, removePath } from "../home/disk.ts";
import { thisBuild } from "../home/package.ts";

// `cpSync` has the same fault on Windows as `rmSync` (see `removePath`), so the copying is asynchronous.

const STAMP = "build.json";

/** Copies the running package into the home, unless this build is there already. Returns whether it did. */
export async function copyPackage({ from, to }: { from: string; to: string }): Promise<boolean> {
  const stamp = JSON.stringify(thisBuild());
  if (readOwnFile(join(to, STAMP))?.toString() === stamp && existsSync(join(to, "dist", "cli.js"))) return false;
  if (existsSync(to) && !existsSync(join(to, STAMP))) {
    throw new Error(`${to} is in the way of the copy of popask that belongs there. Move it, and try again.`);
  }
  prepareHome(dirname(to));
  const draft = `${to}.${newId("", 4)}.tmp`;
  try {
    for (const name of ["package.json", "dist"]) await cp(join(from, name), join(draft, name), { recursive: true });
    writeFileSync(join(draft, STAMP), stamp);
    removePath(to);
    renameSync(draft, to);
  } finally {
    removePath(draft);
  }
  return true;
}
