import { once } from "node:events";
import { hostname, userInfo } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import type { Settings } from "../home/settings.ts";
import { SECOND } from "../protocol/limits.ts";
import { DESKTOP_VARIABLES, isOverSsh } from "./environment.ts";
import { type Launcher, launchersFor } from "./launchers.ts";
import { thisMachine } from "./machine.ts";
import { startApart } from "./start-apart.ts";

/** A launcher that fails later than this had opened something, and the person has quit it. */
const FAILS_WITHIN = 5 * SECOND;

async function openInDefaultBrowser(url: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  // `open` takes no environment, so the desktop that was found is put in this process's.
  for (const name of DESKTOP_VARIABLES) if (env[name]) process.env[name] = env[name];
  const { default: open } = await import("open");
  const child = await open(url);
  return (child.exitCode ?? (await once(child, "exit"))[0]) === 0;
}

async function launch({ command, args, env }: Launcher, patience: number): Promise<boolean> {
  const succeeded = command ? startApart(command, args, { env }).succeeded : openInDefaultBrowser(args[0] ?? "", env);
  return Promise.race([succeeded.catch(() => false), delay(patience, true, { ref: false })]);
}

/** Tries each launcher in turn. True means only that one did not fail: success is a page connecting. */
export async function openWindow(
  url: string,
  { browser }: Pick<Settings, "browser">,
  { patience = FAILS_WITHIN, machine = thisMachine() } = {},
): Promise<boolean> {
  for (const launcher of launchersFor(url, browser, machine)) {
    if (await launch(launcher, patience).catch(() => false)) return true;
  }
  return false;
}

function userName(env: NodeJS.ProcessEnv): string {
  return env.USER ?? env.LOGNAME ?? userInfo().username;
}

/** Over SSH, the command that makes `url` work on the person's own machine. */
export function forwardCommand(url: string, env = process.env): string | undefined {
  if (!isOverSsh(env)) return undefined;
  const { port } = new URL(url);
  const [, , host = hostname(), sshPort = "22"] = env.SSH_CONNECTION?.split(" ") ?? [];
  return `ssh -L ${port}:127.0.0.1:${port} ${sshPort === "22" ? "" : `-p ${sshPort} `}${userName(env)}@${host}`;
}

export function linkAdvice(url: string): string {
  const forward = forwardCommand(url);
  return `Open this link to answer: ${url}${forward ? `\nFirst, on your own machine, run: ${forward}\nOr run popask connect there, and windows open by themselves.` : ""}`;
}
