import type { Agent } from "./records.ts";

const folderName = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** An agent as a notification or `popask status` names it, such as `Codex in shop (main) “Add a cart”`. */
export function nameOf({ name, project, branch, title }: Pick<Agent, "name" | "project" | "branch" | "title">): string {
  return [`${name} in ${folderName(project)}`, branch && `(${branch})`, title && `“${title}”`]
    .filter(Boolean)
    .join(" ");
}
