import { InputError } from "../../protocol/errors.ts";
import { projectPath } from "../project.ts";
import { isInside } from "./boundary.ts";
import { diffText } from "./diff-text.ts";
import { type Git, GitError, gitIn } from "./run-git.ts";
import { untrackedDiff } from "./untracked.ts";

/** Looking into a submodule would run git there, under that repository's own settings. */
const DIFF_FLAGS = [
  ...["--patch", "--full-index", "--relative", "--no-color", "--no-ext-diff", "--no-textconv"],
  ...["--submodule=short", "--ignore-submodules=dirty", "--ita-invisible-in-index"],
];

const SHA256_DIGITS = 64;

const printed = async (output: Promise<Buffer>) => (await output).toString().replace(/\r?\n$/, "");

/** Gives `undefined` where git says no. */
function unlessRefused(output: Promise<Buffer>): Promise<string | undefined> {
  return printed(output).catch((error) => (error instanceof GitError ? undefined : Promise.reject(error)));
}

function findCommit(git: Git, revision: string): Promise<string | undefined> {
  // `REVISION:PATH` could name something outside the project.
  if (revision.startsWith("-") || /^[^{]*:|\0/.test(revision)) return Promise.resolve(undefined);
  return unlessRefused(git("rev-parse", "--verify", "--quiet", `${revision}^{commit}`));
}

/** Only a commit's id is ever handed to a diff, so nothing that was sent can be taken for an option. */
async function commit(git: Git, revision: string): Promise<string> {
  const id = await findCommit(git, revision || "HEAD");
  if (id && /^[\da-f]+$/.test(id)) return id;
  throw new InputError(
    `${JSON.stringify(revision)} is not a revision of this repository. Name "working", "staged" or a range such as main..HEAD.`,
  );
}

/** The first commit has no parent, and a new repository no commit. */
async function commitOrNothing(git: Git, revision: string): Promise<string> {
  return (await findCommit(git, revision)) ?? printed(git("hash-object", "-t", "tree", "--stdin"));
}

/** The two ends of `A..B`, `A...B` or `A^!`, or `undefined` for a single revision. */
async function rangeEnds(git: Git, range: string): Promise<[string, string] | undefined> {
  if (range.endsWith("^!")) {
    const id = await commit(git, range.slice(0, -2));
    return [await commitOrNothing(git, `${id}^`), id];
  }
  const [, from = "", dots, to = ""] = /^(.*?)(\.{2,3}|\s+(?![^{]*}))(.*)$/s.exec(range) ?? [];
  if (!dots) return undefined;
  const ends: [string, string] = [await commit(git, from), await commit(git, to)];
  if (dots !== "...") return ends;
  const base = await unlessRefused(git("merge-base", ...ends));
  if (!base) throw new InputError(`The two ends of ${range} have no commit in common.`);
  return [base, ends[1]];
}

async function diffOf(git: Git, folder: string, what: string, findsRenames: boolean): Promise<Buffer> {
  const renames = findsRenames ? "--find-renames" : "--no-renames";
  const diff = (command: string, ...args: string[]) => git(command, ...DIFF_FLAGS, renames, ...args, "--", ".");
  if (what === "staged") return diff("diff-index", "--cached", await commitOrNothing(git, "HEAD"));
  const ends = await rangeEnds(git, what);
  if (ends) return diff("diff-tree", "-r", ...ends);
  const base = what === "working" ? await commitOrNothing(git, "HEAD") : await commit(git, what);
  const algorithm = base.length === SHA256_DIGITS ? "sha256" : "sha1";
  return Buffer.concat([await diff("diff-index", base), await untrackedDiff(git, folder, algorithm)]);
}

/** The whole repository, or the part of it that is inside the boundary. */
async function folderToShow(directory: string, boundary?: string): Promise<string> {
  const outside = (path: string) => new InputError(`${path} is outside the project (${boundary}), so git was not run.`);
  if (boundary && !isInside(directory, boundary)) throw outside(directory);
  const git = await gitIn(directory);
  const top = await printed(git("rev-parse", "--show-toplevel")).catch((error) => {
    const isNone = error instanceof GitError && /not a git repository|in a work tree/.test(error.message);
    throw isNone ? new InputError(`${directory} is not in a git repository.`) : error;
  });
  const repository = projectPath(top);
  // `core.worktree` can name any folder.
  if (!isInside(directory, repository) && boundary) throw outside(repository);
  return !boundary || isInside(repository, boundary) ? repository : boundary;
}

/** `what` is "working", "staged", a range, or a revision to compare the working tree with. */
export async function readChanges(
  what: string,
  directory: string,
  boundary?: string,
  findsRenames = true,
): Promise<string> {
  const folder = await folderToShow(directory, boundary);
  const diff = diffText(await diffOf(await gitIn(folder), folder, what, findsRenames));
  if (diff !== "") return diff;
  const where = { working: "in the working tree", staged: "staged" }[what] ?? `in ${what}`;
  throw new InputError(`There are no changes ${where} in ${folder}.`);
}
