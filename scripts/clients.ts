// Runs the real Claude Code, Codex, Gemini CLI and opencode in a terminal, against a scripted model. See docs/clients.md.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../server/protocol/errors.ts";
import { type ClientName, isClientName, REAL_CLIENTS } from "./clients/index.ts";
import { onPath } from "./lib/browser.ts";
import { build } from "./lib/built.ts";
import { run, runNpm, scriptArgs } from "./lib/run.ts";

const USAGE = `npm run clients -- [${Object.keys(REAL_CLIENTS).join(" | ")}]... [--keep FOLDER] [--hold SECONDS] [--only PATTERN]`;

function stop(message: string): never {
  console.error(message);
  process.exit(2);
}

function readArguments() {
  const options = {
    keep: { type: "string" },
    hold: { type: "string", default: "0" },
    only: { type: "string", default: "" },
  } as const;
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !isClientName(name));
    if (unknown) throw new Error(`${unknown} is not one of the clients.`);
    if (!/^\d+$/.test(values.hold)) throw new Error(`--hold takes whole seconds, not ${values.hold}.`);
    return {
      ...values,
      names: (positionals.length > 0 ? positionals : Object.keys(REAL_CLIENTS)).filter(isClientName),
    };
  } catch (error) {
    return stop(`${messageOf(error)}\nUsage: ${USAGE}`);
  }
}

/** Each has a folder of its own, since both lines of opencode install a command of the same name. */
function installClients(packages: string, names: ClientName[]): boolean {
  return names.every((name) => {
    const folder = join(packages, name);
    mkdirSync(folder, { recursive: true });
    return runNpm(["install", "--prefix", folder, "--no-audit", "--no-fund", REAL_CLIENTS[name].package], {
      cwd: folder,
    });
  });
}

/** With a network of its own, no client can call home. With its own process ids, nothing outlives the run. */
function runIsolated(args: string[]): boolean {
  const asUser = process.getuid?.() === 0 ? [] : ["--map-root-user"];
  const namespaces = [...asUser, "--net", "--pid", "--fork", "--kill-child", "--mount-proc"];
  return run("unshare", [...namespaces, process.execPath, ...scriptArgs("clients/isolated.ts"), ...args]);
}

const { names, keep, hold, only } = readArguments();
if (process.platform !== "linux" || !onPath("unshare") || !onPath("tmux"))
  stop("This needs Linux, with unshare, iproute2 and tmux.");
build();

const scratch = mkdtempSync(join(tmpdir(), "popask-clients-"));
const packages = keep ? resolve(keep) : join(scratch, "packages");
// Ctrl-C ends the child, and this process stays to clear up.
process.on("SIGINT", () => {});
try {
  process.exitCode = installClients(packages, names) && runIsolated([packages, scratch, hold, only, ...names]) ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
