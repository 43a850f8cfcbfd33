import { InputError } from "../../protocol/errors.ts";
import type { PreviewSource } from "../../protocol/kinds/approval.ts";
import { type EarlierSnapshot, leftOutText, type Snapshot } from "../../protocol/snapshot.ts";
import { isInside, projectPath } from "../project.ts";
import { endsOf } from "./revisions.ts";
import { GitError, gitIn, printed, type RunOptions, unlessRefused } from "./run-git.ts";
import { Scratch } from "./scratch.ts";
import { changesSince } from "./since.ts";
import { snapshotFiles } from "./snapshot-files.ts";
import { diffBetween } from "./tree-diff.ts";
import { editedSubmodules, indexTree, workingTree } from "./uncommitted.ts";

/** `git` is "working", "staged", a range, or a revision to compare the working tree with. */
export type Place = Omit<PreviewSource, "digest">;

export class NoRepositoryError extends InputError {}

/** The whole repository, or the part of it that is inside the boundary, and the branch that it is on. */
export async function locate({ directory, boundary }: Place, options: RunOptions = {}) {
  const outside = (path: string) =>
    new InputError(`${path} is outside the project (${boundary}) and its worktrees, so git was not run.`);
  if (boundary && !isInside(directory, boundary)) throw outside(directory);
  const git = await gitIn(directory, options);
  const top = await printed(git(["rev-parse", "--show-toplevel"])).catch((error) => {
    const isNone = error instanceof GitError && /not a git repository|in a work tree/.test(error.message);
    throw isNone ? new NoRepositoryError(`${directory} is not in a git repository.`) : error;
  });
  const repository = projectPath(top);
  // `core.worktree` can name any folder.
  if (!isInside(directory, repository) && boundary) throw outside(repository);
  const branch = await unlessRefused(git(["symbolic-ref", "--short", "--quiet", "HEAD"]));
  return { folder: !boundary || isInside(repository, boundary) ? repository : boundary, branch };
}

/** `nested` is set only where the diff ends in the working tree. */
async function treesOf(scratch: Scratch, what = ""): Promise<{ base: string; tree: string; nested?: string[] }> {
  const { base, end } = await endsOf(scratch.git, what);
  if (end) return { base, tree: end };
  return what === "staged" ? { base, tree: await indexTree(scratch) } : { base, ...(await workingTree(scratch, base)) };
}

/** Only the diff, to compare with the one that was shown. */
export async function readDiff(place: Place, options: RunOptions): Promise<string> {
  const { folder } = await locate(place, options);
  return Scratch.use(folder, options, async (scratch) => {
    const { base, tree } = await treesOf(scratch, place.git);
    return (await diffBetween(scratch, [base, tree])).diff;
  });
}

export async function readChanges(
  place: Place,
  earlier?: EarlierSnapshot,
): Promise<{ body: string; snapshot: Snapshot }> {
  const { folder, branch } = await locate(place);
  return Scratch.use(folder, {}, async (scratch) => {
    const { base, tree, nested } = await treesOf(scratch, place.git);
    const { diff, changes, sizes, leftOut } = await diffBetween(scratch, [base, tree]);
    if (nested) {
      const submodules = await editedSubmodules(scratch, tree);
      leftOut.push(...submodules.map((path) => `${path} (edits inside a submodule)`));
      leftOut.push(...nested.map((path) => `${path} (a repository of its own)`));
    }
    if (diff === "") {
      const where = { working: "in the working tree", staged: "staged" }[place.git ?? ""] ?? `in ${place.git}`;
      const unshown = leftOut.length > 0 ? ` ${leftOutText({ leftOut })}` : "";
      throw new InputError(`There are no changes ${where} in ${folder}.${unshown}`);
    }
    const files = await snapshotFiles(scratch, changes, sizes);
    // Git may no longer have the earlier round's commit. The card then says that the rounds cannot be compared.
    const since = earlier && (await changesSince(scratch, earlier, { tree, files }).catch(() => undefined));
    return { body: diff, snapshot: { folder, branch, base, files, leftOut, since } };
  });
}
