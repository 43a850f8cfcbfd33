import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { readSettings, type Settings } from "../home/settings.ts";
import { messageOf } from "../protocol/errors.ts";
import { SECOND } from "../protocol/limits.ts";
import type { Client } from "./clients.ts";
import { type Entry, entryFile, isOnThisMachine, readEntry, WAIT } from "./entry.ts";
import { type Finding, fault, fine, note } from "./finding.ts";
import { listOf } from "./format.ts";
import { wordsOf } from "./hook-command.ts";
import { openHooks } from "./hooks.ts";
import { isInCache } from "./lasting-paths.ts";
import type { System } from "./locations.ts";
import { findPrograms } from "./programs.ts";

const reinstall = (client: Client, flag = "") => `Run: popask install ${client.name}${flag}`;

/** Looks without running, since the command could be anything. */
function commandFault([program, ...args]: string[]): string | undefined {
  if (!program) return "has no command";
  if (findPrograms(program).length === 0) return `runs ${program}, which is not there`;
  const paths = args.filter(isAbsolute);
  const missing = paths.find((path) => !existsSync(path));
  if (missing) return `runs ${missing}, which is not there`;
  const cached = [program, ...paths].find((path) => isInCache(path) && !path.includes("node_modules/.bin"));
  return cached && `runs ${cached}, which is in a folder that will not last`;
}

function timeOutFault({ timeOut }: Client, entry: Entry, { waitSeconds }: Settings): string | undefined {
  if (!timeOut || timeOut.progressResets || waitSeconds === undefined) return undefined;
  const limit = entry.timeOut ?? timeOut.usual;
  // A wait without end outlasts any limit, so one as long as install's is taken as meant.
  if ((waitSeconds * SECOND || WAIT) < limit) return undefined;
  return `has POPASK_WAIT_SECONDS ${waitSeconds}, but the client cuts a call at ${limit / SECOND} s`;
}

function desktopFault(client: Client, entry: Entry, { platform, env }: System): string | undefined {
  const passed = [...listOf(entry.fields.env_vars), ...Object.keys(entry.env)];
  const screens = ["DISPLAY", "WAYLAND_DISPLAY"].filter((name) => env[name]);
  if (platform !== "linux" || !client.lists?.env_vars || screens.length === 0) return undefined;
  return screens.some((name) => passed.includes(name)) ? undefined : `does not pass on ${screens.join(" or ")}`;
}

function entryFindings(client: Client, system: System, entry: Entry, file: string): Finding[] {
  const findings: Finding[] = [];
  const add = (text: string | undefined, remedy = reinstall(client)) => {
    if (text) findings.push(fault(`The entry in ${file} ${text}.`, remedy));
  };
  add(commandFault(entry.words));
  add(desktopFault(client, entry, system));
  if (entry.fields.enabled === false || entry.fields.disabled === true) add("is turned off", "Turn it on there.");
  try {
    const settings = readSettings(entry.env);
    add(timeOutFault(client, entry, settings));
    for (const warning of settings.warnings) {
      if (!warning.includes("config.json")) findings.push(fault(warning, `Correct or remove it in ${file}.`));
    }
  } catch (error) {
    findings.push(
      fault(`The server would refuse its settings: ${messageOf(error)}`, `Correct it, in ${file} if there.`),
    );
  }
  return findings;
}

function hookFindings(client: Client, system: System, entry: Entry | undefined): Finding[] {
  const hooks = openHooks(client, system, entry?.words ?? []);
  if (!hooks) return [];
  return hooks.commands().map((command) => {
    const problem = commandFault(wordsOf(command).filter((word) => !/^\w+=/.test(word)));
    const subject = `The hook in ${hooks.file.name}`;
    return problem ? fault(`${subject} ${problem}.`, reinstall(client, " --hook")) : fine(`${subject}.`);
  });
}

/** Says nothing of a client that is not on this machine. */
export function checkClient(client: Client, system: System): Finding[] {
  if (!isOnThisMachine(client, system)) return [];
  try {
    const file = entryFile(client, system);
    const entry = readEntry(client, file);
    const hooks = hookFindings(client, system, entry);
    if (!entry) return [note(`popask is not installed. ${reinstall(client)}`), ...hooks];
    const findings = entryFindings(client, system, entry, file.name);
    if (file.isUtf16) findings.push(fault(`${file.name} is UTF-16, and clients expect UTF-8.`, "Save it as UTF-8."));
    return [...(findings.length > 0 ? findings : [fine(`The entry in ${file.name}.`)]), ...hooks];
  } catch (error) {
    return [fault(messageOf(error), "Correct that file; the client reads it too.")];
  }
}
