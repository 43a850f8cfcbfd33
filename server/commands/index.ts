import { errorCode } from "../home/disk.ts";
import { thisBuild } from "../home/package.ts";
import { InputError, messageOf } from "../protocol/errors.ts";
import { EXIT } from "./exit-codes.ts";
import { helpFor } from "./help.ts";

/** A command may return an exit code. Otherwise it has succeeded. */
export const commands = new Map<string, () => Promise<{ run(args: string[]): Promise<number> | Promise<void> }>>([
  ["ask", () => import("./ask.ts")],
  ["review", () => import("./review.ts")],
  ["demo", () => import("./demo.ts")],
  ["install", () => import("./install.ts")],
  ["uninstall", () => import("./uninstall.ts")],
  ["doctor", () => import("./doctor.ts")],
  ["open", () => import("./open.ts")],
  ["url", () => import("./url.ts")],
  ["connect", () => import("./connect.ts")],
  ["pair", () => import("./pair.ts")],
  ["devices", () => import("./devices.ts")],
  ["pause", async () => ({ run: (await import("./pause.ts")).pause })],
  ["resume", async () => ({ run: (await import("./pause.ts")).resume })],
  ["status", () => import("./status.ts")],
  ["history", () => import("./history.ts")],
  ["stop", () => import("./stop.ts")],
]);

function wantsHelp(words: string[]): boolean {
  const flags = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  return words[0] === "help" || flags.includes("--help") || flags.includes("-h");
}

export async function runCommand(name = "help", args: string[] = []): Promise<number> {
  try {
    if (wantsHelp([name, ...args])) console.log(helpFor(name === "help" ? args[0] : name));
    else if (name === "--version" || name === "-v") console.log(thisBuild().version);
    else {
      const load = commands.get(name);
      if (!load) throw new InputError(`${JSON.stringify(name)} is not a command. See popask --help.`);
      return (await (await load()).run(args)) ?? EXIT.ok;
    }
    return EXIT.ok;
  } catch (error) {
    console.error(`popask: ${messageOf(error)}`);
    return error instanceof InputError || errorCode(error)?.startsWith("ERR_PARSE_ARGS") ? EXIT.badInput : EXIT.failure;
  }
}
