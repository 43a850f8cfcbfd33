import { existsSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { newId, prepareHome, readOwnFile, removePath } from "../home/disk.ts";
import { thisBuild } from "../home/package.ts";

// `cpSync` has the same fault on Windows as `rmSync` (see `removePath`), so the copying is asynchronous.

const STAMP = "build.json";

function dependencyFolder(name: string, dependent: string): string {
  const searched = createRequire(join(dependent, "package.json")).resolve.paths(name) ?? [];
  const folder = searched.map((place) => join(place, name)).find((place) => existsSync(join(place, "package.json")));
  if (!folder) throw new Error(`${dependent} needs the package ${name}, which is not installed.`);
  return realpathSync(folder);
}

/** Each package gets its own copy of what it needs, which is right however the original tree was laid out. */
async function copyDependencies(from: string, to: string, ancestors: string[]): Promise<void> {
  const { dependencies = {} } = JSON.parse(readFileSync(join(from, "package.json"), "utf8"));
  for (const name of Object.keys(dependencies)) {
    const [source, copy] = [dependencyFolder(name, from), join(to, "node_modules", name)];
    if (ancestors.includes(source)) continue;
    await cp(source, copy, { recursive: true, dereference: true, filter: (path) => basename(path) !== "node_modules" });
    await copyDependencies(source, copy, [...ancestors, source]);
  }
}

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
    await copyDependencies(from, draft, [from]);
    writeFileSync(join(draft, STAMP), stamp);
    removePath(to);
    renameSync(draft, to);
  } finally {
    removePath(draft);
  }
  return true;
}
