import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { onPath, QUIET_FLAGS } from "../../scripts/lib/browser.ts";
import { isRunning, start } from "../../scripts/lib/processes.ts";
import { test as base, expect } from "./fixtures.ts";

const PROGRAMS = ["Xvfb", "openbox", "xdotool", "xterm", "chromium", "dbus-daemon", "dunst", "tmux"];
const textOf = (file) => (existsSync(file) ? readFileSync(file, "utf8") : "");

export const test = base.extend({
  /** A display with a window manager and a notification daemon. With `env`, popask opens real windows there. */
  desktop: async ({ folder }, use) => {
    base.skip(!PROGRAMS.every((name) => onPath(name)), `needs ${PROGRAMS.join(", ")}`);
    const started = [];
    const env = { POPASK_BROWSER: "", HOME: folder, TMPDIR: folder, PATH: `${folder}:${process.env.PATH}` };
    const launch = (command, ...args) => {
      started.push(start(command, args, { env }));
      return started.at(-1);
    };
    const firstLine = async ({ child }) => String((await once(child.stdout, "data"))[0]).trim();
    const run = async (command, ...args) => (await promisify(execFile)(command, args, { env })).stdout.trim();
    const screen = launch("Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp", "-noreset");
    env.DISPLAY = `:${await firstLine(screen)}`;
    const busFlags = ["--session", "--nofork", "--print-address", `--address=unix:path=${folder}/bus`];
    env.DBUS_SESSION_BUS_ADDRESS = await firstLine(launch("dbus-daemon", ...busFlags));
    await firstLine(launch("openbox", "--startup", "echo ready"));
    launch("dunst");
    // Calling dunst before it has its name would have the bus start a second one.
    const busNames = [
      "--session",
      "--print-reply",
      "--dest=org.freedesktop.DBus",
      "/",
      "org.freedesktop.DBus.ListNames",
    ];
    await expect.poll(() => run("dbus-send", ...busNames)).toContain("org.freedesktop.Notifications");

    // popask finds this on PATH. The browser is kept off the bus, where it would start services that outlive the test.
    const flags = [...QUIET_FLAGS, `--user-data-dir=${folder}/profile`].map((flag) => `'${flag}'`).join(" ");
    const script = `#!/bin/sh\necho $$ >> ${folder}/pids\nDBUS_SESSION_BUS_ADDRESS=disabled: exec chromium ${flags} "$@"\n`;
    writeFileSync(join(folder, "google-chrome"), script, { mode: 0o755 });
    const browsers = () => textOf(join(folder, "pids")).split("\n").filter(Boolean).map(Number);
    const focused = () => run("xdotool", "getactivewindow", "getwindowname").catch(() => "");
    async function openTerminal(title, command) {
      launch("xterm", "-T", title, "-e", command);
      await expect.poll(focused).toBe(title);
    }

    await use({
      env,
      run,
      focused,
      /** The title of the window with this id, or "" once it has closed. */
      titleOf: (id) => run("xdotool", "getwindowname", id).catch(() => ""),
      openTerminal,
      launches: () => browsers().length,
      /** Opens another program, which has the keyboard and notes each line that is typed into it. */
      async openEditor() {
        await openTerminal("Editor", `cat > ${folder}/typed`);
        return { typed: () => textOf(join(folder, "typed")) };
      },
    });

    for (const pid of browsers().filter(isRunning)) process.kill(pid);
    await expect.poll(() => browsers().filter(isRunning)).toEqual([]);
    for (const { child, done } of started.reverse()) {
      child.kill();
      await done;
    }
  },
});
