import { InputError } from "../../protocol/errors.ts";
import { type Git, printed, unlessRefused } from "./run-git.ts";

export class NoRevisionError extends InputError {}

function findCommit(git: Git, revision: string): Promise<string | undefined> {
  // `REVISION:PATH` could name something outside the project.
  if (revision.startsWith("-") || /^[^{]*:|\0/.test(revision)) return Promise.resolve(undefined);
  return unlessRefused(git(["rev-parse", "--verify", "--quiet", `${revision}^{commit}`]));
}

/** Only a commit's id is ever handed to a diff, so nothing that was sent can be taken for an option. */
async function commit(git: Git, revision: string): Promise<string> {
  const id = await findCommit(git, revision || "HEAD");
  if (id && /^[\da-f]+$/.test(id)) return id;
  throw new NoRevisionError(
    `${JSON.stringify(revision)} is not a revision of this repository. Name "working", "staged" or a range such as main..HEAD.`,
  );
}

/** The first commit has no parent, and a new repository no commit. */
async function commitOrNothing(git: Git, revision: string): Promise<string> {
  return (await findCommit(git, revision)) ?? printed(git(["hash-object", "-t", "tree", "--stdin"]));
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
  const base = await unlessRefused(git(["merge-base", ...ends]));
  if (!base) throw new InputError(`The two ends of ${range} have no commit in common.`);
  return [base, ends[1]];
}

/** Where a review starts, and the commit where it ends. With no `end`, it ends in the index or the working tree. */
export async function endsOf(git: Git, what: string): Promise<{ base: string; end?: string }> {
  if (what === "staged" || what === "working") return { base: await commitOrNothing(git, "HEAD") };
  const [base, end] = (await rangeEnds(git, what)) ?? [await commit(git, what)];
  return { base, end };
}
