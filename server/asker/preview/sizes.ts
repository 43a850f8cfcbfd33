import { InputError } from "../../protocol/errors.ts";
import { readable } from "./run-git.ts";

export const TOO_LARGE = "too large";

/** As many items as fit in `room`, smallest first. */
export function fitting<T>(items: T[], sizeOf: (item: T) => number, room: number): Set<T> {
  let used = 0;
  const fits = (item: T) => {
    used += sizeOf(item);
    return used <= room;
  };
  return new Set(items.toSorted((a, b) => sizeOf(a) - sizeOf(b)).filter(fits));
}

/** Names the folder that holds most of the paths. */
export function tooManyFiles(paths: string[], what: string, advice: string): InputError {
  const counts = new Map<string, number>();
  for (const path of paths) {
    const folder = /^.*?node_modules\/|^[^/]*\//.exec(path)?.[0] ?? "./";
    counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  const [folder = "", count] = [...counts].sort(([, a], [, b]) => b - a)[0] ?? [];
  return new InputError(`The changes are too large to review: ${readable(folder)} has ${count} ${what}. ${advice}`);
}
