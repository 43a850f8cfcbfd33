import { homeFolder } from "../home/paths.ts";
import type { System } from "../hosts/shared/system.ts";
import { InputError } from "../protocol/errors.ts";
import { HOUR, LONGEST_TIMER, SECOND } from "../protocol/limits.ts";
import type { ClientFiles } from "./client-files.ts";
import type { Client } from "./clients.ts";
import type { ConfigFile } from "./config-file.ts";
import { listOf, type Path, type Table, tableOf } from "./format.ts";
import type { Launch } from "./lasting-paths.ts";
import { findPrograms } from "./programs.ts";

/** Long enough for a night away, and no less than Claude Code allows by itself. */
export const WAIT = 27 * HOUR;
const MARGIN = HOUR;

/** popask's entry in a client's configuration, in one form for all clients. */
export interface Entry {
  /** The program and its arguments. */
  words: string[];
  env: Record<string, string>;
  /** In milliseconds. */
  timeOut?: number;
  fields: Table;
}

/** Where an entry is, or would be. */
export interface EntryPlace {
  file: ConfigFile;
  path: Path;
  /** Under the client's `otherServers`. */
  isInOtherTable?: boolean;
}

export function isOnThisMachine(client: Client, system: System): boolean {
  const { folder, files } = client.locate(system);
  return [folder, ...files].some(system.exists) || (!!client.program && findPrograms(client.program).length > 0);
}

/** Every place that has an entry, most binding first. */
export function placesWithEntry(files: ClientFiles): EntryPlace[] {
  const { client, system } = files;
  const existing = client
    .locate(system)
    .files.filter(system.exists)
    .map((name) => files.open(name));
  const { servers, otherServers } = client;
  const usual = existing.map((file) => ({ file, path: [servers, "popask"] }));
  const other = otherServers
    ? existing.map((file) => ({ file, path: [...otherServers, "popask"], isInOtherTable: true }))
    : [];
  return [...usual, ...other].filter(({ file, path }) => file.get(path) !== undefined);
}

/** The place that has the entry, or else should have it. */
export function entryPlace(files: ClientFiles): EntryPlace {
  const { client, system } = files;
  const names = client.locate(system).files;
  const name = names.find(system.exists) ?? names.at(-1) ?? "";
  return placesWithEntry(files)[0] ?? { file: files.open(name), path: [client.servers, "popask"] };
}

/** Each of the client's other profiles needs an entry of its own. */
export function profilePlaces(files: ClientFiles): EntryPlace[] {
  const { profiles = [] } = files.client.locate(files.system);
  return profiles.map((name) => ({ file: files.open(name), path: [files.client.servers, "popask"] }));
}

/** Entries in the other table, which the client passes over while the usual table has one. */
export function shadowedPlaces(files: ClientFiles): EntryPlace[] {
  const places = placesWithEntry(files);
  return places[0]?.isInOtherTable ? [] : places.filter(({ isInOtherTable }) => isInOtherTable);
}

export function readEntry(client: Client, { file, path }: EntryPlace): Entry | undefined {
  const found = file.get(path);
  if (found === undefined) return undefined;
  const fields = tableOf(found);
  const variables = Object.entries(tableOf(fields[client.envKey ?? "env"]));
  return {
    fields,
    words: [fields.command, fields.args].flat().filter((word) => typeof word === "string"),
    env: Object.fromEntries(variables.map(([name, value]) => [name, String(value)])),
    timeOut: (client.timeOut && Number(fields[client.timeOut.key]) * client.timeOut.unit) || undefined,
  };
}

/** The `POPASK_HOME` that the entry needs, if any: this shell's, or else the one that it has. */
export function homeSetting(env: NodeJS.ProcessEnv, old: Entry | undefined): string | undefined {
  const had = old?.env.POPASK_HOME;
  const home = homeFolder(env.POPASK_HOME ? env : { POPASK_HOME: had });
  return had || home !== homeFolder({}) ? home : undefined;
}

/** A wait that the person chose stays, and the time-out only ever rises. */
function timing(timeOut: Client["timeOut"], old: Entry | undefined): { env: Table; fields: Table } {
  if (!timeOut) return { env: {}, fields: {} };
  const chosen = Number(old?.env.POPASK_WAIT_SECONDS || Number.NaN) * SECOND;
  const wait = Number.isFinite(chosen) && chosen >= 0 ? chosen : WAIT;
  const limit = Math.max(Math.min(Math.max(wait, WAIT) + MARGIN, LONGEST_TIMER), old?.timeOut ?? 0);
  return {
    env: { POPASK_WAIT_SECONDS: String(wait / SECOND) },
    fields: { [timeOut.key]: Math.ceil(limit / timeOut.unit) },
  };
}

function lists(client: Client, old: Entry | undefined): Table {
  const joined = Object.entries(client.lists ?? {}).map(([key, items]) => {
    return [key, [...new Set([...listOf(old?.fields[key]), ...items])]];
  });
  return Object.fromEntries(joined);
}

/** The keys that popask sets. Any others in the entry are the person's. */
export function wantedEntry(
  { client, system }: ClientFiles,
  place: EntryPlace,
  { node, cli }: Launch,
  old: Entry | undefined,
): Table {
  if (old?.fields.url ?? old?.fields.httpUrl) {
    throw new InputError(`${client.label} already has a remote server named popask. Rename or remove that entry.`);
  }
  const home = homeSetting(system.env, old);
  const times = timing(place.isInOtherTable ? undefined : client.timeOut, old);
  const variables = Object.entries({ ...client.env, ...(system.platform === "linux" && client.desktopEnv?.(system)) });
  const env = {
    ...times.env,
    ...(home && { POPASK_HOME: home }),
    ...Object.fromEntries(variables.map(([name, value]) => [name, old?.env[name] ?? value])),
  };
  return {
    ...(client.type && { type: client.type }),
    ...(client.joinsCommand ? { command: [node, cli] } : { command: node, args: [cli] }),
    ...times.fields,
    ...client.fields,
    ...lists(client, old),
    ...(Object.keys(env).length > 0 && { [client.envKey ?? "env"]: env }),
  };
}

export function removeEntry({ file, path, isInOtherTable }: EntryPlace): void {
  file.remove(path);
  if (isInOtherTable) file.removeIfEmpty(path.slice(0, -1));
  // A file that is only for servers keeps its one key, which a client may insist on.
  if (Object.keys(tableOf(file.get([]))).length > 1) file.removeIfEmpty(path.slice(0, 1));
}
