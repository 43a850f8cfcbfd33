import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { onPath } from "../../scripts/lib/browser.ts";
import { test as base, expect } from "./fixtures.ts";

export const test = base.extend({
  /** A shell in tmux, as over SSH: a real terminal, and no desktop for a window. Unset without tmux. */
  terminal: async ({ folder, home }, use) => {
    if (!onPath("tmux")) return use(undefined);
    const env = {
      PATH: process.env.PATH,
      LANG: "C.UTF-8",
      POPASK_HOME: home.path,
      POPASK: home.server.args[0],
      SSH_CONNECTION: "127.0.0.1 1 127.0.0.1 22",
    };
    const tmux = (...args) =>
      execFileSync("tmux", ["-S", join(folder, "tmux"), "-f", "/dev/null", ...args], { env, encoding: "utf8" });
    tmux("new-session", "-d", "-x", "200", "-y", "60", "-c", process.cwd(), "sh");
    const screen = () => tmux("capture-pane", "-p", "-J");
    const press = (...keys) => tmux("send-keys", ...keys);
    const type = (text) => tmux("send-keys", "-l", "--", text);
    await use({
      screen,
      press,
      type,
      sees: (text) => expect.poll(screen).toContain(text),
      /** Waits until the prompt with these words is the one that takes keys. */
      asks: (question) => expect.poll(screen).toContain(`◆  ${question}`),
      run(command) {
        type(`clear; ${command}`);
        press("Enter");
      },
      async isSane() {
        this.run("stty -a; echo checked-$?");
        await this.sees("checked-0");
        expect(screen()).toMatch(/ icanon .* echo /s);
        expect(tmux("display-message", "-p", "#{cursor_flag}").trim()).toBe("1");
      },
    });
    tmux("kill-server");
  },
});
