import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import { isNewer, thisBuild } from "../home/package.ts";
import { InputError } from "../protocol/errors.ts";
import { SECOND } from "../protocol/limits.ts";
import { copyThisBuild, type FarShell, startFarEnd } from "../remote/far-shell.ts";
import { MARK } from "../remote/pipe.ts";
import { EXIT } from "./exit-codes.ts";
import { commandSettings } from "./settings.ts";
import { readOwnStatus } from "./status.ts";

/** The far machine gets no terminal, agent, display or port of this one, whatever the SSH configuration says. */
const SSH = ["ssh", "-Tax", "-oClearAllForwardings=yes", "-oRemoteCommand=none", "-oConnectTimeout=15"];
const LONGEST_RETRY = 15 * SECOND;
const USAGE = "Give a machine: popask connect HOST, or popask connect [--name N] -- COMMAND...";

function readTarget(words: string[], isCommand: boolean, givenName?: string) {
  const last = words.at(-1);
  if (!last || (!isCommand && words.length > 1)) throw new InputError(USAGE);
  const name = givenName ?? last.replace(/^.*[@/]/, "").replace(/[^\w.-]/g, "-");
  if (!/^\w[\w.-]{0,62}$/.test(name) || name.endsWith(".tmp")) {
    throw new InputError(`${JSON.stringify(name)} cannot name a machine. Give --name with letters, digits, . _ or -.`);
  }
  return { name, command: isCommand ? words : [...SSH, "--", last] };
}

async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    // Ctrl+C and Ctrl+D close the interface.
    terminal.on("close", () => resolve("no")).question(`${question} [Y/n] `, resolve);
  });
  terminal.close();
  return /^(y|yes)?$/i.test(answer.trim());
}

/** Throws the remedy, unless it is a copy of this build and the person agrees to one. */
async function agreeToCopy(name: string, { state, differs }: FarShell, mayCopy?: boolean): Promise<void> {
  if (state === "ended")
    throw new Error(
      `The command ended before it reached a shell on ${name}. It must pass stdin on, as docker exec does with -i.`,
    );
  if (state === "failed") throw new Error(`popask could not start on ${name}, for the reason above.`);
  if (state === "no-node")
    throw new Error(`${name} has no Node 20.19 or later on its PATH. Install that there, and connect again.`);
  if (differs && !isNewer(thisBuild(), differs))
    throw new Error(`${name} runs a newer popask. Install that build here too, and connect again.`);
  const fault = `${name} has no popask on its PATH, or an older one.`;
  if (mayCopy || (await confirm(`${fault} Copy this build into its popask home?`))) return;
  throw new Error(`${fault} Connect with --copy to copy this build there.`);
}

async function connect(
  name: string,
  command: string[],
  mayCopy: boolean | undefined,
  signal: AbortSignal,
): Promise<never> {
  const { FarMachine } = await import("../remote/far-machine.ts");
  const machine = new FarMachine(name, commandSettings());
  await machine.start();
  const start = () => startFarEnd(command, machine.assets.build, signal);
  let far = await start();
  if (far.state !== "ready") {
    await agreeToCopy(name, far, mayCopy);
    if (!(await copyThisBuild(command, signal))) throw new Error(`popask could not be copied to ${name}.`);
    console.log(`Copied. To set up an agent on ${name}, run there: node ~/.popask/app/dist/cli.js install`);
    far = await start();
    if (far.state !== "ready") throw new Error(`The copy of popask did not start on ${name}.`);
  }
  for (let retry = SECOND / 4; ; retry = Math.min(2 * retry, LONGEST_RETRY)) {
    if (far.state === "ready") {
      const connectedAt = Date.now();
      await machine.serve(far.child, () =>
        console.log(`Connected to ${name}. Its requests open on this desktop until you press Ctrl+C.`),
      );
      if (Date.now() - connectedAt > LONGEST_RETRY) retry = SECOND / 4;
      // Ctrl+C reaches the command too, which may end before this process hears of it.
      await delay(100, undefined, { signal });
      console.log(`The link to ${name} is down. Trying again.`);
    } else if (far.state !== "ended" && far.state !== "failed") {
      // A container that has been rebuilt has lost its copy.
      await agreeToCopy(name, far, mayCopy);
      await copyThisBuild(command, signal);
    }
    await delay(retry, undefined, { signal });
    far = await start();
  }
}

async function runFarEnd(pageBuild: string): Promise<never> {
  try {
    const settings = commandSettings();
    const { serveFarEnd } = await import("../remote/far-end.ts");
    return await serveFarEnd(settings, pageBuild, () => readOwnStatus(settings.home));
  } catch (error) {
    console.log(`\n${MARK} failed`);
    throw error;
  }
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { name: { type: "string" }, copy: { type: "boolean" }, "far-end": { type: "string" } },
  });
  const interruption = new AbortController();
  try {
    if (values["far-end"]) return await runFarEnd(values["far-end"]);
    const { name, command } = readTarget(positionals, args.includes("--"), values.name);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => interruption.abort());
    return await connect(name, command, values.copy, interruption.signal);
  } catch (error) {
    if (interruption.signal.aborted) return EXIT.ok;
    throw error;
  } finally {
    interruption.abort();
    // The page's port and the watches would keep the process running. A notification gets a moment to come down.
    setTimeout(() => process.exit(), 100);
  }
}
