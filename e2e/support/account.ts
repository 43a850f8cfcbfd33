import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test as base } from "./fixtures.ts";

export const test = base.extend({
  /** A user's account with a HOME of its own, and no client or browser on its PATH. */
  account: async ({ folder, popask }, use) => {
    const path = (name) => join(folder, "home", name);
    // With a temporary folder of its own, the checkout counts as lasting wherever it is.
    const env = { HOME: path(""), TMPDIR: join(folder, "tmp"), PATH: join(folder, "bin") };
    // Windows reads these instead. Left out, they would lead to the developer's own files.
    if (process.platform === "win32") {
      const folders = { APPDATA: path("AppData/Roaming"), LOCALAPPDATA: path("AppData/Local") };
      Object.assign(env, folders, { USERPROFILE: env.HOME, TEMP: env.TMPDIR, TMP: env.TMPDIR });
    }
    mkdirSync(env.HOME);
    const read = (name) => readFileSync(path(name), "utf8");
    await use({
      env,
      path,
      read,
      json: (name) => JSON.parse(read(name)),
      names: () => readdirSync(env.HOME, { recursive: true }).sort(),
      write(name, content) {
        mkdirSync(dirname(path(name)), { recursive: true });
        writeFileSync(path(name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
      },
      /** Runs a command line whose words have no spaces in them. */
      run: (line, more = {}) => popask(line.split(" "), { env: { ...env, ...more } }).done,
    });
  },
});
