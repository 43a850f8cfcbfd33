import { homedir } from "node:os";
import { isAbsolute, parse, relative, sep } from "node:path";
import { InputError } from "../../protocol/errors.ts";
import { projectPath } from "../project.ts";

/** Both are real paths. A folder is inside itself. */
export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** No host asks before these reads, so they keep to one project. Some clients start the server in `/` or at home. */
export function checkBoundary(boundary: string): void {
  if (boundary !== parse(boundary).root && !isInside(projectPath(homedir()), boundary)) return;
  throw new InputError(
    `preview.path and preview.git are refused here: popask runs in ${boundary}, which is the root or holds the home folder, and is no project. Send the text as preview.body.`,
  );
}
