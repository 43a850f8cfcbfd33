import { homedir } from "node:os";
import { parse, resolve } from "node:path";
import { InputError } from "../../protocol/errors.ts";
import { isInside, projectPath } from "../project.ts";
import { gitIn, unlessRefused } from "./run-git.ts";

/** No host asks the person before popask reads a preview, so reading keeps to one project. Some clients start the server in `/` or at home. */
function checkBoundary(boundary: string): void {
  if (boundary !== parse(boundary).root && !isInside(projectPath(homedir()), boundary)) return;
  throw new InputError(
    `preview.path and preview.git are refused here: popask runs in ${boundary}, which is the root or holds the home folder, and is no project. Send the text as preview.body.`,
  );
}

async function gitFolderOf(directory: string): Promise<string | undefined> {
  const path = await unlessRefused(gitIn(directory).then((git) => git(["rev-parse", "--git-common-dir"])));
  return path && projectPath(path, directory);
}

/** The project's folder in the worktree that holds `path`. If no worktree of its repository does, the project itself. */
export async function boundaryFor(path: string, project: string): Promise<string> {
  checkBoundary(project);
  if (isInside(path, project)) return project;
  // Without git there are no worktrees.
  const git = await gitIn(project).catch(() => undefined);
  if (!git) return project;
  const prefix = (await unlessRefused(git(["rev-parse", "--show-prefix"]))) ?? "";
  const list = (await unlessRefused(git(["worktree", "list", "--porcelain"]))) ?? "";
  const folders = [...list.matchAll(/^worktree (.+)$/gm)].map(([, top = ""]) => resolve(projectPath(top), prefix));
  const folder = folders.find((each) => isInside(path, each));
  // The list comes from files in the repository, so the worktree must confirm it.
  if (!folder || (await gitFolderOf(folder)) !== (await gitFolderOf(project))) return project;
  checkBoundary(folder);
  return folder;
}
