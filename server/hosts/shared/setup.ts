import type { Location, System } from "./system.ts";

/** The parts that `popask install` adds on request, each named as its flag is. */
export const FEATURES = ["hook", "prompts", "permissions", "turns"] as const;
export type Feature = (typeof FEATURES)[number];

/** How long a host lets its hook wait for the person, in seconds. */
export const PROMPT_TIME_OUT = 86_400;
/** How long a host lets a hook wait to wake its agent, in seconds. */
export const WAKE_TIME_OUT = 14 * 86_400;

/** Describes a host's configuration. The code that edits and checks it is in server/install. */
export interface Setup {
  /** Its command on PATH, if it has one. */
  program?: string;
  locate(system: System): Location;

  /** The key of the table of servers. */
  servers: string;
  /** A second table that the host reads servers from. An entry there stays there, and gets no time-out. */
  otherServers?: string[];
  type?: string;
  /** The program and its arguments are one list under `command`. */
  joinsCommand?: boolean;
  envKey?: string;
  /** The entry's time-out setting. `unit` and `usual` are in milliseconds. */
  timeOut?: { key: string; unit: number; usual: number; progressResets?: boolean };
  /** Further fields of the entry. */
  fields?: Record<string, unknown>;
  /** Lists in the entry that must have these items. */
  lists?: Record<string, string[]>;
  /** Variables that the entry must give. */
  env?: Record<string, string>;
  /** On Linux, the variables that the entry must give for a window to open. */
  desktopEnv?(system: System): Record<string, string>;

  /** How to let popask's tools run without a prompt: a key of the entry that is set to true, or a rule in a list. */
  allowTools?: { entryKey: string } | { file(system: System): string; list: string[]; rule: string };
  /** Printed after installing. */
  advice?: string;

  features?: Feature[];
  /** Why a feature is not offered, where there is more to say than that. */
  whyNot?: Partial<Record<Feature, string>>;
  hooks?: HookSetup;
  plugin?: PluginSetup;

  /** What stops popask in this host in particular. Both `install` and `doctor` report it. */
  check?(installation: Installation): Problem[];
}

/** One of popask's hooks. Each runs `popask hook NAME`. */
export interface HookEntry {
  event: string;
  matcher?: string;
  /** In seconds. A longer one that the person set stays. */
  timeout?: number;
  /** Written as `command` and `args`, so that the host's signals reach the hook and not a shell. */
  withoutShell?: boolean;
  statusMessage?: string;
  /** It runs with `--turns`. */
  turns?: boolean;
  /** Claude Code runs it in the background, and starts a turn if it exits with 2. */
  asyncRewake?: boolean;
  /** popask works without it, so `doctor` does not miss it. */
  isOptional?: boolean;
}

/** The hooks of `--turns`, for a host that needs nothing special in them. */
export function turnEntries(features: Feature[], events: string[]): HookEntry[] {
  return features.includes("turns") ? events.map((event) => ({ event, turns: true })) : [];
}

export interface HookSetup {
  file(system: System): string;
  /** Hooks stand in groups, `{matcher, hooks: [...]}`, and not directly in their event's list. */
  grouped: boolean;
  /** Keys without which the host rejects the file. */
  required?: Record<string, unknown>;
  /** In seconds, for a hook that names none. */
  usualTimeout?: number;
  entriesFor(features: Feature[]): HookEntry[];
  /** The reverse of `entriesFor`: what an installed hook is there for, besides `--turns`. */
  featuresOf(entry: HookEntry): Feature[];
  /** Printed after the hooks have changed. */
  advice?: string;
}

export interface PluginOptions {
  /** Node and popask's cli.js. */
  command: string[];
  env: Record<string, string>;
  features: Feature[];
}

/** A file that is wholly popask's, for a host that has plugins in place of hooks. */
export interface PluginSetup {
  file(system: System): string;
  write(options: PluginOptions): string;
  /** Gives `undefined` for a file that popask did not write. `needs` is the program, then the files that it loads. */
  read(text: string): { features: Feature[]; needs: string[]; isOutdated: boolean } | undefined;
}

export interface Installation {
  system: System;
  /** The file that holds popask's entry. */
  file: string;
  entry: { fields: Record<string, unknown>; env: Record<string, string> };
  features: Feature[];
  /** The value at `path` in a JSON or TOML file. */
  read(file: string, ...path: string[]): unknown;
}

export interface Problem {
  text: string;
  /** Left out where `popask install` mends it. */
  remedy?: string;
}
