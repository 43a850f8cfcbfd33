import { realpathSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expandTilde } from "../home/paths.ts";

export const absolutePath = (path: string, base: string) =>
  resolve(base, path.startsWith("file://") ? fileURLToPath(path) : expandTilde(path));

/** A folder is inside itself. Links are not followed. */
export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** One folder has one name, however it was reached. A folder on another machine keeps the name it was given. */
export function projectPath(path: string, base = "."): string {
  const absolute = absolutePath(path, base);
  try {
    return realpathSync(absolute);
  } catch {
    return absolute;
  }
}
