// Makes a tree of what is not committed. Git adds the files itself, so a later `git add` gives the same tree.

import { lstatSync } from "node:fs";
import { join, sep } from "node:path";
import { bytesOf, gitIn, LARGEST_FILE, listed, readable, unlessRefused } from "./run-git.ts";
import type { Scratch } from "./scratch.ts";
import { fitting, TOO_LARGE, tooManyFiles } from "./sizes.ts";

const MOST_UNTRACKED = 2000;

/** Looking into a submodule would run git there, under that repository's own settings. */
const NAMES_ONLY = ["--name-only", "-z", "--relative", "--no-renames", "--ignore-submodules=dirty"];

async function updateIndex({ git }: Scratch, flags: string[], paths: string[]): Promise<void> {
  if (paths.length > 0) await git(["update-index", ...flags, "-z", "--stdin"], bytesOf(`${paths.join("\0")}\0`));
}

/** Git makes no tree while any file of the repository has conflicts. */
export async function indexTree(scratch: Scratch): Promise<string> {
  const lines = await listed(scratch.git(["ls-files", "--unmerged", "-z", ":/"]));
  const paths = [...new Set(lines.map((line) => line.slice(line.indexOf("\t") + 1)))];
  await updateIndex(scratch, ["--force-remove"], paths);
  const inside = paths.filter((path) => !path.startsWith("../")).map((path) => ({ path }));
  await scratch.leaveOut(inside, "it has conflicts");
  return scratch.writeTree();
}

async function untrackedPaths({ git }: Scratch): Promise<string[]> {
  const paths = await listed(git(["ls-files", "--others", "--exclude-standard", "-z"]));
  const refused = paths.length > MOST_UNTRACKED ? paths : paths.filter((path) => /(^|\/)node_modules\//.test(path));
  if (refused.length > 0)
    throw tooManyFiles(refused, "untracked files", "Add it to .gitignore, or review only what is staged.");
  return paths;
}

function stampOf(folder: string, path: string): { size: number; mtimeMs?: number } {
  try {
    const { size, mtimeMs } = lstatSync(Buffer.concat([Buffer.from(folder + sep), bytesOf(path)]));
    return { size, mtimeMs };
  } catch {
    return { size: 0 };
  }
}

/** `nested` are the untracked folders that are repositories of their own. */
export async function workingTree(scratch: Scratch, base: string): Promise<{ tree: string; nested: string[] }> {
  const { git, folder } = scratch;
  const untracked = await untrackedPaths(scratch);
  const deleted = await listed(git(["diff-files", ...NAMES_ONLY, "--diff-filter=D"]));
  const unstaged = await listed(git(["diff-files", ...NAMES_ONLY, "--diff-filter=d"]));
  const changed = await listed(git(["diff-index", ...NAMES_ONLY, base]));
  const toAdd = new Set([...unstaged, ...untracked.filter((path) => !path.endsWith("/"))]);
  // Staged files count too, so that a file is left out, or not, whether or not it has been staged.
  const files = [...new Set([...changed, ...toAdd])].sort().map((path) => ({ path, stamp: stampOf(folder, path) }));
  const read = fitting(files, ({ stamp }) => stamp.size, LARGEST_FILE);
  const unread = files.filter((file) => !read.has(file));
  for (const { path } of unread) toAdd.delete(path);
  // Git refuses to look at a deleted file whose folder has become a link.
  await updateIndex(scratch, ["--force-remove"], deleted);
  await updateIndex(scratch, ["--add", "--remove", "--replace"], [...toAdd]);
  await scratch.leaveOut(unread, TOO_LARGE);
  return { tree: await indexTree(scratch), nested: untracked.filter((path) => path.endsWith("/")).map(readable) };
}

/** A diff has only a submodule's commit, and none of the edits inside it. */
export async function editedSubmodules({ git, folder }: Scratch, tree: string): Promise<string[]> {
  const entries = await listed(git(["ls-tree", "-r", "-d", "-z", tree]));
  const env = { GIT_DIR: ".git", GIT_WORK_TREE: ".", GIT_INDEX_FILE: undefined };
  const edited: string[] = [];
  for (const path of entries.flatMap((entry) => /^160000 .*?\t(.*)/s.exec(readable(entry))?.[1] ?? [])) {
    const status = gitIn(join(folder, path), { env }).then((inside) =>
      inside(["status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=dirty"]),
    );
    if (await unlessRefused(status)) edited.push(path);
  }
  return edited;
}
