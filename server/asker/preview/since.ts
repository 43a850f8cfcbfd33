import type { EarlierSnapshot, Snapshot } from "../../protocol/snapshot.ts";
import { readable } from "./run-git.ts";
import type { Scratch } from "./scratch.ts";
import { changesBetween, diffBetween } from "./tree-diff.ts";

/** Builds the tree that an earlier round reviewed in the index. Git has lost its uncommitted files, so they are stored again. */
async function restore(scratch: Scratch, { base, files }: EarlierSnapshot): Promise<void> {
  const entries = files.map((file) => ({ ...file, path: Buffer.from(file.path).toString("latin1") }));
  const known = await scratch.sizesOf(entries.map(({ id }) => id));
  const lost = entries.filter(({ id, mode }) => /^1[02]/.test(mode) && !known.has(id));
  await scratch.store(lost.flatMap(({ text }) => text ?? []));
  await scratch.git(["read-tree", base]);
  await scratch.put(entries);
  const unknown = lost.filter(({ text }) => text === undefined);
  await scratch.leaveOut(unknown, "its earlier version was not kept, so it cannot be compared");
}

/** How the files that any round has shown differ between the last round and `tree`. */
export async function changesSince(
  scratch: Scratch,
  earlier: EarlierSnapshot,
  { tree, files }: { tree: string } & Pick<Snapshot, "files">,
): Promise<Snapshot["since"]> {
  const reviewed = new Set([...(earlier.since?.reviewed ?? []), ...earlier.files.map(({ path }) => path)]);
  const shown = new Set([...reviewed, ...files.map(({ path }) => path)]);
  await restore(scratch, earlier);
  const changes = await changesBetween(scratch, [await scratch.writeTree(), tree]);
  const others = changes.filter(({ path }) => !shown.has(readable(path)));
  await scratch.put(others);
  const { diff } = await diffBetween(scratch, [await scratch.writeTree(), tree]);
  return { id: earlier.id, diff, otherFiles: others.length, reviewed: [...reviewed] };
}
