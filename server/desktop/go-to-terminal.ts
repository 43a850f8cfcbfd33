import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import type { Terminal } from "../protocol/session.ts";
import { linuxDesktop } from "./environment.ts";
import type { Machine } from "./machine.ts";
import { outputOf } from "./system-scripts.ts";
import { terminalIn } from "./terminal.ts";

/** Tells the window manager that the person asked for the change, as they do through a task bar. */
const FROM_PAGER = 2;

/** Selects a pane, and returns the process of the tmux client that shows it, if there is one. */
async function selectPane({ socket, pane }: NonNullable<Terminal["tmux"]>): Promise<string | undefined> {
  const tmux = (...args: string[]) => outputOf("tmux", ["-S", socket, ...args]);
  await tmux("select-window", "-t", pane, ";", "select-pane", "-t", pane);
  const clientsOf = (...target: string[]) => tmux("list-clients", ...target, "-F", "#{client_pid} #{client_name}");
  const showing = await clientsOf("-t", pane);
  const [, pid, name] = /^(\d+) (.+)/.exec(showing || (await clientsOf())) ?? [];
  if (name && !showing) await tmux("switch-client", "-c", name, "-t", pane);
  return pid;
}

async function windowOfProcess(pid: string): Promise<number | undefined> {
  const variables = (await readFile(`/proc/${pid}/environ`, "utf8").catch(() => "")).split("\0");
  return terminalIn(Object.fromEntries(variables.map((each) => each.split("="))))?.window;
}

async function raise(env: NodeJS.ProcessEnv, window: number): Promise<void> {
  const { withX11 } = await import("./x11-display.ts");
  await withX11(env, async (client, root) => {
    const atomOf = promisify(client.InternAtom.bind(client));
    client.SendClientMessage(root, window, await atomOf(false, "_NET_ACTIVE_WINDOW"), 32, [FROM_PAGER, 0, 0, 0, 0]);
    // A reply shows that the server has had the message, so the connection may close.
    await atomOf(false, "_NET_ACTIVE_WINDOW");
  });
}

/** Puts a session's terminal before the person, as far as the system allows. */
export async function goToTerminal(machine: Machine, { tmux, window, app }: Terminal): Promise<void> {
  const client = tmux && (await selectPane(tmux));
  if (tmux && !client) throw new Error("Its tmux pane is selected, but no terminal is attached to tmux.");
  if (app && machine.platform === "darwin") await outputOf("/usr/bin/open", ["-b", app]);
  const env = machine.platform === "linux" ? linuxDesktop(machine) : undefined;
  const target = client ? await windowOfProcess(client) : window;
  if (env?.DISPLAY && target) await raise(env, target);
}
