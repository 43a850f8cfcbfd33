import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../protocol/errors.ts";
import type { Launch } from "./lasting-paths.ts";

const withSlashes = (path: string) => path.replaceAll("\\", "/");

export const TURNS_FLAG = "--turns";

const PLAIN = /^[\w/.:@+-]+$/;
const WORD = /(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])+/g;
const QUOTED = /'([^']*)'|"([^"]*)"|\\(.)/g;

function posixWord(word: string): string {
  return PLAIN.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A client on Windows may use Git Bash, PowerShell or cmd, so this is the quoting that all three read alike. */
function windowsWord(path: string): string {
  const word = withSlashes(path);
  const unsafe = /["$%`!\u201c-\u201e]/.exec(word)?.[0];
  if (unsafe) throw new InputError(`The hook cannot run from ${path}: a shell would act on the ${unsafe} in it.`);
  return PLAIN.test(word) ? word : `"${word}"`;
}

/** The line that a client gives to a shell after each tool call. */
export function hookCommand(client: string, { node, cli }: Launch, platform: NodeJS.Platform, home?: string): string {
  if (platform === "win32") {
    // PowerShell takes a quoted first word for a string, so such a Node is left to PATH.
    const program = withSlashes(node);
    return `${PLAIN.test(program) ? program : "node"} ${windowsWord(cli)} hook ${client}`;
  }
  const setting = home ? `POPASK_HOME=${posixWord(home)} ` : "";
  return `${setting}${posixWord(node)} ${posixWord(cli)} hook ${client}`;
}

/** The same for a client that starts its hook with no shell. `env` sets the home and then becomes Node. */
export function hookWords(client: string, { node, cli }: Launch, platform: NodeJS.Platform, home?: string): string[] {
  const setting = home && platform !== "win32" ? ["/usr/bin/env", `POPASK_HOME=${home}`] : [];
  return [...setting, node, cli, "hook", client];
}

/** The words of a line for a shell, without their quotes. */
export function wordsOf(command: string): string[] {
  const words = command.match(WORD) ?? [];
  return words.map((word) => word.replace(QUOTED, (_all, single, double, escaped) => single ?? double ?? escaped));
}

/** Whether a line for a shell is one command, with no pipe, list, redirection or substitution. */
export function isOneCommand(command: string): boolean {
  return !/[;|&<>()`\n]/.test(command.trim().replace(QUOTED, ""));
}

const NODE = /(^|\/)node[^/]*$/i;
const POPASK_PROGRAM = /(^|\/)popask(\.cmd)?$/i;
const BY_NPX = /^(\S*\/)?npx(\.cmd)? (-y |--yes )?popask(@\S+)?$/;

/** A copy that is still there says what it is. One that has moved or gone is known by its path alone. */
function isPopaskCli(path: string): boolean {
  if (!path.endsWith("/dist/cli.js")) return false;
  try {
    return JSON.parse(readFileSync(join(path, "../../package.json"), "utf8")).name === "popask";
  } catch {
    return /popask/i.test(path);
  }
}

/** Whether these words run popask's hook, whatever else they do. */
export function runsHook(words: string[], client: string, knownPaths: string[]): boolean {
  return words.some((_word, start) => runsOnlyHook(words.slice(start, start + 3), client, knownPaths));
}

/**
 * Whether these words run popask's hook and nothing else, so that replacing them loses nothing of the person's.
 * `knownPaths` are programs and files that are known to start popask.
 */
export function runsOnlyHook(words: string[], client: string, knownPaths: string[]): boolean {
  if (words.at(-1) === TURNS_FLAG) return runsOnlyHook(words.slice(0, -1), client, knownPaths);
  if (words.at(-2) !== "hook" || words.at(-1) !== client) return false;
  const start = words.findIndex((word) => word !== "/usr/bin/env" && !word.startsWith("POPASK_HOME="));
  const launch = words.slice(start, -2).map(withSlashes);
  if (BY_NPX.test(launch.join(" "))) return true;
  const isKnown = (path: string) => knownPaths.map(withSlashes).includes(path);
  const isPopask = (path: string) => isKnown(path) || POPASK_PROGRAM.test(path) || isPopaskCli(path);
  const [program = "", script = ""] = launch;
  if (launch.length === 1) return isPopask(program);
  return launch.length === 2 && (NODE.test(program) || isKnown(program)) && isPopask(script);
}
