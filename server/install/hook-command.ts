import { InputError } from "../protocol/errors.ts";
import type { Launch } from "./lasting-paths.ts";

const PLAIN = /^[\w/.:@+-]+$/;
const WORD = /(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])+/g;
const QUOTED = /'([^']*)'|"([^"]*)"|\\(.)/g;

function posixWord(word: string): string {
  return PLAIN.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A client on Windows may use Git Bash, PowerShell or cmd, so this is the quoting that all three read alike. */
function windowsWord(path: string): string {
  const word = path.replaceAll("\\", "/");
  const unsafe = /["$%`!\u201c-\u201e]/.exec(word)?.[0];
  if (unsafe) throw new InputError(`The hook cannot run from ${path}: a shell would act on the ${unsafe} in it.`);
  return PLAIN.test(word) ? word : `"${word}"`;
}

/** The line that a client gives to a shell after each tool call. */
export function hookCommand(client: string, { node, cli }: Launch, platform: NodeJS.Platform, home?: string): string {
  if (platform === "win32") {
    // PowerShell takes a quoted first word for a string, so such a Node is left to PATH.
    const program = node.replaceAll("\\", "/");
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
