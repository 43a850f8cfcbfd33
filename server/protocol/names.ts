import type { Agent } from "./records.ts";

export const folderName = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** An agent as a notification names it. */
export function nameOf({ name, project }: Agent): string {
  return `${name} in ${folderName(project)}`;
}
