import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { expandTilde } from "../home/paths.ts";

/** One folder has one name, however it was reached. A folder on another machine keeps the name it was given. */
export function projectPath(path: string, base = "."): string {
  const absolute = resolve(base, path.startsWith("file://") ? fileURLToPath(path) : expandTilde(path));
  try {
    return realpathSync(absolute);
  } catch {
    return absolute;
  }
}
