import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import { QUIET_FLAGS } from "../../scripts/lib/browser.ts";
import { isRunning } from "../../scripts/lib/processes.ts";

export const textOf = (file) => (existsSync(file) ? readFileSync(file, "utf8") : "");

/** With `env`, popask finds a real Chromium on PATH, which keeps its profile and all its other files in `folder`. */
export function realBrowser(folder) {
  const flags = [...QUIET_FLAGS, "--remote-debugging-port=0", `--user-data-dir=${folder}/profile`]
    .map((flag) => `'${flag}'`)
    .join(" ");
  // The browser is kept off the session bus, where it would start services that outlive the test.
  const script = `#!/bin/sh\necho $$ >> ${folder}/pids\nDBUS_SESSION_BUS_ADDRESS=disabled: exec chromium ${flags} "$@"\n`;
  writeFileSync(join(folder, "google-chrome"), script, { mode: 0o755 });
  const pids = () => textOf(join(folder, "pids")).split("\n").filter(Boolean).map(Number);
  const running = () => pids().filter(isRunning);
  return {
    env: { POPASK_BROWSER: "", HOME: folder, TMPDIR: folder, PATH: `${folder}:${process.env.PATH}` },
    launches: () => pids().length,
    running,
    /** Playwright's defaults are left out, since one of them tells each page that it has the keyboard. */
    async connect() {
      const portFile = join(folder, "profile", "DevToolsActivePort");
      await expect.poll(() => textOf(portFile), { timeout: 30_000 }).toContain("/devtools");
      return chromium.connectOverCDP(`http://127.0.0.1:${textOf(portFile).split("\n")[0]}`, { noDefaults: true });
    },
    async stop() {
      for (const pid of running()) process.kill(pid);
      await expect.poll(running).toEqual([]);
    },
  };
}
