import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a program in the project with the terminal attached. Returns whether it succeeded. */
export function run(command: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  return spawnSync(command, args, { cwd: root, stdio: "inherit", ...options }).status === 0;
}

/** Runs a package's command through Node, which needs no shell on any system. */
export function runBin(packageName: string, command: string, args: string[], options?: SpawnSyncOptions): boolean {
  const folder = join(root, "node_modules", packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return run(process.execPath, [join(folder, bin[command] ?? bin), ...args], options);
}

/** The arguments with which Node runs a file of scripts/. */
export function scriptArgs(name: string): string[] {
  return ["--import", "tsx", join(root, "scripts", name)];
}

export function runNpm(args: string[], options?: SpawnSyncOptions): boolean {
  const npm = process.env.npm_execpath;
  return npm ? run(process.execPath, [npm, ...args], options) : run("npm", args, options);
}
