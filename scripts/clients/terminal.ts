import { execFileSync, spawnSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { until } from "./until.ts";

/** A terminal interface takes keys that come faster than this for a paste, or ignores them. */
const KEY_PAUSE = 400;

/** Runs a program in a terminal of its own, through a tmux server at `socket`. */
export function startTerminal(socket: string, command: string[], cwd: string, env: NodeJS.ProcessEnv) {
  const tmux = (...args: string[]) => execFileSync("tmux", ["-u", "-S", socket, ...args], { env, encoding: "utf8" });
  tmux("new-session", "-d", "-x", "140", "-y", "50", "-c", cwd, ...command, ";", "set", "remain-on-exit", "on");
  const screen = () => tmux("capture-pane", "-p").replace(/\n{3,}/g, "\n\n");

  async function press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await delay(KEY_PAUSE);
      tmux("send-keys", key);
    }
  }

  return {
    screen,
    press,
    shows: (text: RegExp) => until(`${text} in the terminal`, () => text.test(screen())),
    close: () => spawnSync("tmux", ["-S", socket, "kill-server"]),
  };
}
