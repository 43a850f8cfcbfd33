import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort } from "../support/proxy.ts";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const recorded = (name) => JSON.parse(readFileSync(here(name), "utf8"));

/** Just after each release last wrote to its folder in homes/. */
const RECORDED_AT = { "658b166": 1798198215000, "792b0c5": 1798585954629 };
/** Above any system's highest process id. */
const DEAD_PID = 2 ** 30;

/**
 * Fills `home` with what `release` wrote, as if that had been a moment ago and its processes had ended.
 * The recording is untouched but for `$POPASK_HOME`, which stands for its own path.
 */
export async function copyReleasedHome(release, home) {
  cpSync(here(`homes/${release}`), home, { recursive: true });
  const age = Date.now() - RECORDED_AT[release];
  const port = await freePort();
  const moved = (key, value) => {
    if (key === "path") return join(home, value.replace("$POPASK_HOME", ""));
    if (key === "pid" || key === "clientPid") return DEAD_PID;
    if (key === "port") return port;
    return /^at$|At$|^seenUpTo$/.test(key) ? value + age : value;
  };
  for (const name of readdirSync(home, { recursive: true }).filter((name) => name.endsWith(".json"))) {
    const file = join(home, name);
    writeFileSync(file, JSON.stringify(JSON.parse(readFileSync(file, "utf8"), moved)));
  }
}
