import { homeFolder } from "../home/paths.ts";
import { InputError } from "../protocol/errors.ts";
import { HOUR, LONGEST_TIMER, SECOND } from "../protocol/limits.ts";
import type { ClientFiles } from "./client-files.ts";
import type { Client } from "./clients.ts";
import { listOf, type Table, tableOf } from "./format.ts";
import type { Launch } from "./lasting-paths.ts";

/** Long enough for a night away, and no less than Claude Code allows by itself. */
export const WAIT = 27 * HOUR;
const MARGIN = HOUR;

/** popask's entry in a client's file, in one form for all clients. One that does not exist reads as empty. */
export type Entry = ReturnType<typeof readEntry>;

function readEntry(files: ClientFiles, name: string, table = [files.client.servers]) {
  const { envKey = "env", timeOut, otherServers } = files.client;
  const [file, path] = [files.open(name), [...table, "popask"]];
  const fields = tableOf(file.get(path));
  return {
    file,
    path,
    fields,
    exists: file.get(path) !== undefined,
    isInOtherTable: table === otherServers,
    /** The program and its arguments. */
    words: [fields.command, fields.args].flat().filter((word) => typeof word === "string"),
    env: Object.fromEntries(Object.entries(tableOf(fields[envKey])).map(([key, value]) => [key, String(value)])),
    /** In milliseconds. */
    timeOut: (timeOut && Number(fields[timeOut.key]) * timeOut.unit) || undefined,
  };
}

/** `entry` is the one that the client uses, or else the one to add. The client passes over those in `shadowed`. */
export function findEntries(files: ClientFiles) {
  const { client, system } = files;
  const candidates = client.locate(system).files;
  const names = candidates.filter(system.exists);
  const tables = [[client.servers], ...(client.otherServers ? [client.otherServers] : [])];
  const all = tables
    .flatMap((table) => names.map((name) => readEntry(files, name, table)))
    .filter(({ exists }) => exists);
  const entry = all[0] ?? readEntry(files, names[0] ?? candidates.at(-1) ?? "");
  return { entry, all, shadowed: all.filter(({ isInOtherTable }) => isInOtherTable && !entry.isInOtherTable) };
}

/** Each of the client's other profiles needs an entry of its own. */
export function profileEntries(files: ClientFiles): Entry[] {
  return (files.client.locate(files.system).profiles ?? []).map((name) => readEntry(files, name));
}

/** The `POPASK_HOME` that the entry needs, if any: this shell's, or else the one that it has. */
export function homeSetting(env: NodeJS.ProcessEnv, old: Entry): string | undefined {
  const home = homeFolder(env.POPASK_HOME ? env : old.env);
  return old.env.POPASK_HOME || home !== homeFolder({}) ? home : undefined;
}

/** A wait that the person chose stays, and the time-out only ever rises. */
function timing({ timeOut }: Client, old: Entry): { env?: Table; fields?: Table } {
  if (!timeOut || old.isInOtherTable) return {};
  const chosen = Number(old.env.POPASK_WAIT_SECONDS || Number.NaN) * SECOND;
  const wait = Number.isFinite(chosen) && chosen >= 0 ? chosen : WAIT;
  const limit = Math.max(Math.min(Math.max(wait, WAIT) + MARGIN, LONGEST_TIMER), old.timeOut ?? 0);
  return {
    env: { POPASK_WAIT_SECONDS: String(wait / SECOND) },
    fields: { [timeOut.key]: Math.ceil(limit / timeOut.unit) },
  };
}

/** Sets popask's keys in the entry, and returns them. Any others are the person's. */
export function updateEntry({ client, system }: ClientFiles, old: Entry, { node, cli }: Launch): Table {
  if (old.fields.url ?? old.fields.httpUrl) {
    throw new InputError(`${client.label} already has a remote server named popask. Rename or remove that entry.`);
  }
  const home = homeSetting(system.env, old);
  const times = timing(client, old);
  const variables = Object.entries({ ...client.env, ...(system.platform === "linux" && client.desktopEnv?.(system)) });
  const env = {
    ...times.env,
    ...(home && { POPASK_HOME: home }),
    ...Object.fromEntries(variables.map(([name, value]) => [name, old.env[name] ?? value])),
  };
  const lists = Object.entries(client.lists ?? {});
  const wanted = {
    ...(client.type && { type: client.type }),
    ...(client.joinsCommand ? { command: [node, cli] } : { command: node, args: [cli] }),
    ...times.fields,
    ...client.fields,
    ...Object.fromEntries(lists.map(([key, items]) => [key, [...new Set([...listOf(old.fields[key]), ...items])]])),
    ...(Object.keys(env).length > 0 && { [client.envKey ?? "env"]: env }),
  };
  old.file.merge(old.path, wanted);
  return wanted;
}

export function removeEntry({ file, path, isInOtherTable }: Entry): void {
  file.remove(path);
  if (isInOtherTable) file.removeIfEmpty(path.slice(0, -1));
  // A file that is only for servers keeps its one key, which a client may insist on.
  if (Object.keys(tableOf(file.get([]))).length > 1) file.removeIfEmpty(path.slice(0, 1));
}
