import { execFile } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import { onPath } from "../../scripts/lib/browser.ts";
import { start } from "../../scripts/lib/processes.ts";
import { test as base, expect } from "./fixtures.ts";
import { realBrowser, textOf } from "./real-browser.ts";

const PROGRAMS = ["Xvfb", "openbox", "xdotool", "xterm", "chromium", "dbus-daemon", "dunst", "tmux"];

/** Keys that come sooner after a card is drawn count as meant for another window. */
const READING_TIME = 1000;

/** Runs in the page. A window has the card's title before the card is drawn. */
function takesAnswers(title) {
  const button = document.querySelector("main .primary:enabled:not([aria-disabled=true])");
  return document.hasFocus() && button?.closest("main").querySelector("h1").textContent === title;
}

export const test = base.extend({
  /** A display with a window manager and a notification daemon. With `env`, popask opens real windows there. */
  desktop: async ({ folder }, use) => {
    base.skip(!PROGRAMS.every((name) => onPath(name)), `needs ${PROGRAMS.join(", ")}`);
    const started = [];
    const browser = realBrowser(folder);
    const env = { ...browser.env };
    const launch = (command, ...args) => {
      started.push(start(command, args, { env }));
      return started.at(-1);
    };
    const firstLine = async ({ child }) => String((await once(child.stdout, "data"))[0]).trim();
    const run = async (command, ...args) => (await promisify(execFile)(command, args, { env })).stdout.trim();
    // Without -r, a key repeats when a busy machine is late to release it.
    const screen = launch(
      "Xvfb",
      "-r",
      "-displayfd",
      "1",
      "-screen",
      "0",
      "1400x1000x24",
      "-nolisten",
      "tcp",
      "-noreset",
    );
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

    const focused = () => run("xdotool", "getactivewindow", "getwindowname").catch(() => "");
    async function openTerminal(title, command) {
      launch("xterm", "-T", title, "-e", command);
      await expect.poll(focused).toBe(title);
    }

    /** Waits until this card takes answers in the window that has the keyboard, and then reads it as a person would. */
    async function readCard(title) {
      await expect.poll(focused, { timeout: 60_000 }).toContain(title);
      const connection = await browser.connect();
      const isReadyIn = (page) => page.evaluate(takesAnswers, title).catch(() => false);
      await expect.poll(() => Promise.all(connection.contexts()[0].pages().map(isReadyIn))).toContain(true);
      await connection.close();
      await delay(READING_TIME);
    }

    await use({
      readCard,
      env,
      run,
      focused,
      /** The title of the window with this id, or "" once it has closed. */
      titleOf: (id) => run("xdotool", "getwindowname", id).catch(() => ""),
      openTerminal,
      launches: browser.launches,
      /** Opens another program, which has the keyboard and notes each line that is typed into it. */
      async openEditor() {
        await openTerminal("Editor", `cat > ${folder}/typed`);
        return { typed: () => textOf(join(folder, "typed")) };
      },
    });

    await browser.stop();
    for (const { child, done } of started.reverse()) {
      child.kill();
      await done;
    }
  },
});
