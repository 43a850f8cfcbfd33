import type { Agent } from "./records.ts";

type Named = Pick<Agent, "name" | "project" | "branch" | "title">;

/** The last folders of a path, as few as tell it from the others: `web`, or `acme/web` beside `globex/web`. */
export function projectLabel(path: string, others: string[]): string {
  const foldersOf = (each: string) => each.split(/[\\/]/).filter(Boolean);
  const ending = (each: string, count: number) => foldersOf(each).slice(-count).join("/");
  for (let count = 1; count <= foldersOf(path).length; count++) {
    const label = ending(path, count);
    if (!others.some((other) => other !== path && ending(other, count) === label)) return label;
  }
  return path;
}

/**
 * An agent as a notification or `popask status` names it, such as `Codex in shop (main) “Add a cart”`. Its project is
 * told apart from those of the other agents.
 */
export function nameOf({ name, project, branch, title }: Named, others: Pick<Agent, "project">[] = []): string {
  const label = projectLabel(
    project,
    others.map((other) => other.project),
  );
  return [`${name} in ${label}`, branch && `(${branch})`, title && `“${title}”`].filter(Boolean).join(" ");
}
