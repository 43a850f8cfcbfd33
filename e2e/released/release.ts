import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const RELEASE = "658b166";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const checkout = here("../..");

export const recorded = (name) => JSON.parse(readFileSync(here(name), "utf8"));

/** Just after the release last wrote to home/. */
const RECORDED_AT = 1798198215000;
/** Above any system's highest process id. */
const DEAD_PID = 2 ** 30;

/**
 * Fills `home` with what the release wrote for asks.json, as if that had been a moment ago.
 * The recording is untouched but for `$POPASK_HOME`, which stands for its own path.
 */
export function copyReleasedHome(home) {
  cpSync(here("home"), home, { recursive: true });
  const age = Date.now() - RECORDED_AT;
  const moved = (key, value) => {
    if (key === "path") return join(home, value.replace("$POPASK_HOME", ""));
    if (key === "pid" || key === "clientPid") return DEAD_PID;
    return /^at$|At$|^seenUpTo$/.test(key) ? value + age : value;
  };
  for (const name of readdirSync(home, { recursive: true }).filter((name) => name.endsWith(".json"))) {
    const file = join(home, name);
    writeFileSync(file, JSON.stringify(JSON.parse(readFileSync(file, "utf8"), moved)));
  }
}

export function hasRelease() {
  return spawnSync("git", ["cat-file", "-e", `${RELEASE}^{commit}`], { cwd: checkout }).status === 0;
}

/** Builds the release in `folder` with this checkout's packages, and returns the path of its command. */
export function buildRelease(folder) {
  const parts = ["package.json", "tsconfig.json", "vite.config.ts", "server", "web"];
  const archive = execFileSync("git", ["archive", RELEASE, ...parts], { cwd: checkout, maxBuffer: 2 ** 26 });
  execFileSync("tar", ["-x"], { cwd: folder, input: archive });
  symlinkSync(join(checkout, "node_modules"), join(folder, "node_modules"), "junction");
  // Of two builds of one version the later wins, and this one has to be the earlier.
  const config = join(folder, "vite.config.ts");
  writeFileSync(config, readFileSync(config, "utf8").replace("Date.now()", "1"));
  const vite = join(checkout, "node_modules", "vite", "bin", "vite.js");
  execFileSync(process.execPath, [vite, "build", "--app", "--logLevel=error"], { cwd: folder });
  return join(folder, "dist", "cli.js");
}
