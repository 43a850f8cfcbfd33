import { posix, win32 } from "node:path";
import { DESKTOP_VARIABLES, SSH_VARIABLES } from "../../desktop/environment.ts";

/** What the place of a host's files depends on. Tests describe other systems with it. */
export interface System {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  exists(path: string): boolean;
  namesIn(folder: string): string[];
}

export interface Location {
  /** Exists once the host has been run. */
  folder: string;
  /** The files that may hold the entry, most binding first. The last is made if none exists. */
  files: string[];
  /** The files of the host's other profiles, which do not inherit the entry. */
  profiles?: string[];
}

/** Passed by name, since their values change with each login. */
export const SESSION_VARIABLES = [...DESKTOP_VARIABLES, "BROWSER", ...SSH_VARIABLES];

export function pathIn({ platform }: System, ...parts: string[]): string {
  return (platform === "win32" ? win32 : posix).resolve(...parts);
}

export function inFolder(system: System, folder: string, ...names: string[]): Location {
  return { folder: pathIn(system, folder), files: names.map((name) => pathIn(system, folder, name)) };
}

export function xdgConfig(system: System): string {
  return system.env.XDG_CONFIG_HOME || pathIn(system, system.home, ".config");
}

export function applicationData(system: System): string {
  if (system.platform === "darwin") return pathIn(system, system.home, "Library/Application Support");
  if (system.platform === "win32") return system.env.APPDATA || pathIn(system, system.home, "AppData/Roaming");
  return xdgConfig(system);
}

/** Those of `names` that are set, each with the value that an entry should give it. */
export function variablesSet({ env }: System, names: string[], valueFor: (name: string) => string) {
  return Object.fromEntries(names.filter((name) => env[name]).map((name) => [name, valueFor(name)]));
}
