import { distFile } from "../home/package.ts";
import type { Client } from "./clients.ts";
import { ConfigFile } from "./config-file.ts";
import { listOf, type Path } from "./format.ts";
import { wordsOf } from "./hook-command.ts";
import type { System } from "./locations.ts";

export type Hooks = NonNullable<ReturnType<typeof openHooks>>;

const withSlashes = (path: string) => path.replaceAll("\\", "/");

/**
 * popask's hook in a client's file of hooks, if the client has hooks.
 * This build's path and `knownPaths` tell it from another tool's `cli.js hook cursor` when no folder on its path is named popask.
 */
export function openHooks(client: Client, system: System, knownPaths: string[]) {
  const { hookFile } = client.locate(system);
  if (!client.hook || !hookFile) return undefined;
  const { list, item, required = {} } = client.hook;
  const ownPaths = [distFile("cli.js"), ...knownPaths].map(withSlashes);
  const file = new ConfigFile(hookFile);
  const commandAt = (path: Path) => String(file.get([...path, "command"]));
  const itemsOf = (path: Path): Path[] => listOf(file.get(path)).map((_item, index) => [...path, index]);

  function isOurs(path: Path): boolean {
    const [program = "", verb, name] = wordsOf(commandAt(path)).slice(-3);
    const isPopask = /popask/i.test(program) || ownPaths.includes(withSlashes(program));
    return isPopask && verb === "hook" && name === client.name;
  }

  // Claude Code nests its hooks in groups, and Cursor lists them directly.
  const ours = () =>
    itemsOf(list)
      .flatMap((path) => [path, ...itemsOf([...path, "hooks"])])
      .filter(isOurs);

  function addRequired(): void {
    for (const [key, value] of Object.entries(required)) if (file.get([key]) === undefined) file.merge([key], value);
  }

  return {
    file,
    commands: () => ours().map(commandAt),
    /** The file as it would be with nothing but this hook. */
    alone: (command: string) => ({ ...required, [String(list[0])]: { [String(list[1])]: [item(command)] } }),

    set(command: string): void {
      const existing = ours();
      addRequired();
      for (const path of existing) file.merge([...path, "command"], command);
      if (existing.length === 0) file.merge([...list, itemsOf(list).length], item(command));
    },

    remove(): void {
      const existing = ours();
      for (const path of existing.toReversed()) {
        const isAloneInGroup = path.length > list.length + 1 && itemsOf(path.slice(0, -1)).length === 1;
        file.remove(isAloneInGroup ? path.slice(0, -2) : path);
      }
      if (existing.length === 0) return;
      file.removeIfEmpty(list);
      if (!Object.hasOwn(required, "hooks")) file.removeIfEmpty(["hooks"]);
    },
  };
}
