import { limits } from "../../protocol/limits.ts";
import { leftOutPatch, patchesIn, patchText } from "./diff-text.ts";
import { LARGEST_FILE, listed, readable, TooMuchOutput } from "./run-git.ts";
import type { Entry, Scratch } from "./scratch.ts";
import { fitting, TOO_LARGE, tooManyFiles } from "./sizes.ts";

const DIFF_TREE = ["diff-tree", "-r", "--relative", "--ignore-submodules=none"];
const PATCH = ["--patch", "--full-index", "--no-color", "--no-ext-diff", "--no-textconv", "--submodule=short"];
const MOST_FILES = 10_000;

/** A file as it is after a change. */
export interface Change extends Entry {
  oldId: string;
  /** Set for a rename. */
  oldPath?: string;
}

export async function changesBetween({ git }: Scratch, trees: string[], renames = "--no-renames"): Promise<Change[]> {
  const items = (await listed(git([...DIFF_TREE, "-z", renames, ...trees]))).reverse();
  const changes: Change[] = [];
  while (items.length > 0) {
    const [, mode = "", oldId = "", id = "", status = ""] = items.pop()?.split(" ") ?? [];
    const oldPath = status.startsWith("R") ? items.pop() : undefined;
    changes.push({ mode, oldId, id, oldPath, path: items.pop() ?? "" });
  }
  return changes;
}

/** The diff of two trees. The largest files are left out, by name, until the rest fits. */
export async function diffBetween(scratch: Scratch, trees: string[]) {
  const changes = await changesBetween(scratch, trees, "--find-renames");
  const paths = changes.map(({ path }) => path);
  const tooLarge = () => tooManyFiles(paths, "changed files", "Stage a part, or name a smaller range.");
  if (changes.length > MOST_FILES) throw tooLarge();
  const output = await scratch.git([...DIFF_TREE, ...PATCH, "--find-renames", ...trees]).catch((error) => {
    throw error instanceof TooMuchOutput ? tooLarge() : error;
  });
  const patches = patchesIn(output);
  const sizes = await scratch.sizesOf(changes.flatMap(({ oldId, id }) => [oldId, id]));
  const files = changes.map(({ path, oldId, id }, index) => {
    const isHuge = oldId !== id && [oldId, id].some((each) => (sizes.get(each) ?? 0) > LARGEST_FILE);
    return { path, patch: patches[index] ?? "", reason: scratch.reasons.get(path) ?? (isHuge ? TOO_LARGE : undefined) };
  });
  const shown = fitting(
    files.filter(({ reason }) => !reason),
    ({ patch }) => patch.length,
    limits.diffBytes,
  );
  const leftOut: string[] = [];
  const texts = files.map((file) => {
    if (shown.has(file)) return patchText(file.patch);
    leftOut.push(`${readable(file.path)} (${file.reason ?? TOO_LARGE})`);
    return leftOutPatch(file.patch, file.reason ?? TOO_LARGE);
  });
  return { diff: texts.join(""), changes, sizes, leftOut };
}
