// Follows each file from one round's diff to the next.

import type { DiffSection } from "../diff/parser/model.ts";

/** One file's sections in the earlier and the later diff. Either may have none. */
type Pair = [before: DiffSection[], after: DiffSection[]];

function byPath(sections: DiffSection[]): Map<string | undefined, DiffSection[]> {
  const files = new Map<string | undefined, DiffSection[]>();
  for (const section of sections) {
    if (!files.has(section.path)) files.set(section.path, []);
    files.get(section.path)?.push(section);
  }
  return files;
}

/** Where the file is if the diff is not applied. */
const basePath = ({ state, path, oldPath }: DiffSection) => (state === "renamed" ? oldPath : path);

/** What a file keeps when it is renamed: its path in the base, or if it is new, its lines. */
function originOf([file]: DiffSection[]): string {
  if (file?.state === "added" && file.added > 0) return JSON.stringify(file.lines.map(({ text }) => text));
  return `path ${file && basePath(file)}`;
}

export function pairFiles(before: DiffSection[], after: DiffSection[]): Pair[] {
  const [was, is] = [byPath(before), byPath(after)];
  const gone = new Set([...was].flatMap(([path, file]) => (is.has(path) ? [] : [file])));
  const goneByOrigin = new Map([...gone].map((file) => [originOf(file), file]));
  const pairs = [...is].map(([path, file]): Pair => {
    const earlier = was.get(path);
    if (earlier) return [earlier, file];
    const moved = goneByOrigin.get(originOf(file));
    return [moved && gone.delete(moved) ? moved : [], file];
  });
  return [...pairs, ...[...gone].map((file): Pair => [file, []])];
}

type Facts = Pick<DiffSection, "state" | "path" | "oldPath" | "oldMode" | "newMode" | "binary">;

/** What has happened to a file since the last round, but for its lines. With no `is`, it is as in the base again. */
export function factsSince(was: DiffSection, is?: DiffSection): Facts {
  const existed = was.state !== "deleted";
  const exists = is ? is.state !== "deleted" : was.state !== "added" && was.state !== "copied";
  const path = is ? is.path : basePath(was);
  // A diff that gives no mode leaves the file with that of the base.
  const oldMode = was.newMode ?? is?.oldMode;
  const newMode = is?.newMode ?? was.oldMode;
  const binary = was.binary;
  if (existed && !exists) return { state: "deleted", path: was.path, oldMode, binary };
  if (!existed && exists) return { state: "added", path, newMode, binary };
  const modes = oldMode && newMode ? { oldMode, newMode } : {};
  if (path === was.path) return { state: "modified", path, binary, ...modes };
  return { state: "renamed", path, oldPath: was.path, binary, ...modes };
}
