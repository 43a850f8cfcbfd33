import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { readSettings, type Settings } from "../home/settings.ts";
import type { Feature } from "../hosts/shared/setup.ts";
import type { System } from "../hosts/shared/system.ts";
import { messageOf } from "../protocol/errors.ts";
import { SECOND } from "../protocol/limits.ts";
import { readAllowance } from "./allow-tools.ts";
import { ClientFiles } from "./client-files.ts";
import { type Client, isOnThisMachine } from "./clients.ts";
import { type Entry, findEntries, profileEntries, WAIT } from "./entry.ts";
import { type Finding, fault, fine, note } from "./finding.ts";
import { type Hooks, openHooks } from "./hooks.ts";
import { isInCache } from "./lasting-paths.ts";
import { openPlugin, type PluginFile } from "./plugin-file.ts";
import { findPrograms } from "./programs.ts";

const flagsOf = (features: Feature[]) => features.map((feature) => ` --${feature}`).join("");
const reinstall = ({ name }: Client, features: Feature[] = []) => `Run: popask install ${name}${flagsOf(features)}`;

/** Checks that the files are there. The command is never run, since it could be anything. */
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
  // No limit is long enough for a wait of 0, which has no end, so that is judged as the wait that `install` sets.
  if ((waitSeconds * SECOND || WAIT) < limit) return undefined;
  return `has POPASK_WAIT_SECONDS ${waitSeconds}, but the client cuts a call at ${limit / SECOND} s`;
}

/** What in the client's own settings stops an installed popask. */
export function settingFaults(files: ClientFiles, features: Feature[]): Finding[] {
  const { client, system } = files;
  const { entry } = findEntries(files);
  const read = (name: string, ...path: string[]) => files.open(name).get(path);
  const problems = client.check?.({ system, file: entry.file.name, entry, features, read }) ?? [];
  if (entry.fields.enabled === false || entry.fields.disabled === true) {
    problems.push({ text: `The entry in ${entry.file.name} is turned off.`, remedy: "Turn it on there." });
  }
  return problems.map(({ text, remedy }) => fault(text, remedy ?? reinstall(client)));
}

function entryFaults(files: ClientFiles, entry: Entry, shadowed: Entry[]): Finding[] {
  const { name, isUtf16 } = entry.file;
  const findings: Finding[] = [];
  const add = ({ file }: Entry, text: string | undefined) => {
    if (text) findings.push(fault(`The entry in ${file.name} ${text}.`, reinstall(files.client)));
  };
  for (const each of [entry, ...profileEntries(files)])
    add(each, each.exists ? commandFault(each.words) : "is missing");
  for (const other of shadowed) add(entry, `hides another, ${other.path.join(".")} in ${other.file.name}`);
  try {
    const settings = readSettings(entry.env);
    add(entry, timeOutFault(files.client, entry, settings));
    const warnings = settings.warnings.filter((warning) => !warning.includes("config.json"));
    findings.push(...warnings.map((warning) => fault(warning, `Correct or remove it in ${name}.`)));
  } catch (error) {
    findings.push(
      fault(`The server would refuse its settings: ${messageOf(error)}`, `Correct it, in ${name} if there.`),
    );
  }
  if (isUtf16) findings.push(fault(`${name} is UTF-16, and clients expect UTF-8.`, "Save it as UTF-8."));
  return findings;
}

function hookFindings(client: Client, hooks: Hooks): Finding[] {
  const [installed, features] = [hooks.installed(), hooks.features()];
  const wanted = client.hooks?.entriesFor(features) ?? [];
  const subject = `The hook in ${hooks.file.name}`;
  const problems = new Set<string>();
  for (const { words, event, timeout } of installed) {
    const problem = commandFault(words.filter((word) => !/^\w+=/.test(word)));
    if (problem) problems.add(problem);
    const needed = wanted.find((entry) => entry.event === event)?.timeout ?? 0;
    if ((timeout ?? client.hooks?.usualTimeout ?? Infinity) < needed) {
      problems.add(`times out too soon on ${event}: it needs a timeout of ${needed} s`);
    }
  }
  for (const { event, turns, asyncRewake, isOptional } of wanted) {
    const hook = installed.find((each) => each.event === event);
    if (!hook && !isOptional) problems.add(`is missing from ${event}`);
    if (hook && turns && !hook.turns) problems.add(`lacks --turns on ${event}`);
    if (hook && asyncRewake && !hook.asyncRewake)
      problems.add(`lacks asyncRewake on ${event}, and would block the terminal`);
  }
  if (problems.size > 0) return [...problems].map((text) => fault(`${subject} ${text}.`, reinstall(client, features)));
  return features.length > 0 ? [fine(`${subject}, for${flagsOf(features)}.`), ...hooks.doubles().map(note)] : [];
}

function pluginFindings(client: Client, { name, installed }: PluginFile): Finding[] {
  if (!installed) return [];
  const problem = commandFault(installed.needs);
  if (problem) return [fault(`The plugin ${name} ${problem}.`, reinstall(client, installed.features))];
  const outdated = installed.isOutdated ? [note(`Only ${client.label} 1 can load it. ${reinstall(client)}`)] : [];
  return [fine(`The plugin ${name}, for${flagsOf(installed.features)}.`), ...outdated];
}

/** Says nothing of a client that is not on this machine. */
export function checkClient(client: Client, system: System): Finding[] {
  if (!isOnThisMachine(client, system)) return [];
  try {
    const files = new ClientFiles(client, system);
    const { entry, shadowed } = findEntries(files);
    const [hooks, plugin] = [openHooks(files, entry.words), openPlugin(files)];
    const extras = [...(hooks ? hookFindings(client, hooks) : []), ...(plugin ? pluginFindings(client, plugin) : [])];
    if (!entry.exists) return [note(`popask is not installed. ${reinstall(client)}`), ...extras];
    const features = hooks?.features() ?? plugin?.installed?.features ?? [];
    const faults = [...entryFaults(files, entry, shadowed), ...settingFaults(files, features)];
    const verdict = faults.length > 0 ? faults : [fine(`The entry in ${entry.file.name}.`)];
    const asksFirst = note(`It may ask before it runs popask's tools, with no window until then. ${reinstall(client)}`);
    return [...verdict, ...(readAllowance(files, entry)?.isSet === false ? [asksFirst] : []), ...extras];
  } catch (error) {
    return [fault(messageOf(error), "Correct that file; the client reads it too.")];
  }
}
