import type { Settings } from "../home/settings.ts";
import { SECOND } from "../protocol/limits.ts";
import type { DesktopDescription } from "../protocol/window-settings.ts";
import { DESKTOP_VARIABLES, SSH_VARIABLES } from "./environment.ts";
import { type Machine, thisMachine } from "./machine.ts";

const USUAL_PERMISSION_DELAY = 5;
const VARIABLES = [...DESKTOP_VARIABLES, ...SSH_VARIABLES, "BROWSER", "PATH"];

/** This process's desktop, for the hub. There is none where a setting turns windows off. */
export function describeDesktop(settings: Settings): DesktopDescription | undefined {
  const { browser, window: mode = "auto", permissionDelay = USUAL_PERMISSION_DELAY } = settings;
  if ((browser ?? process.env.BROWSER) === "none") return undefined;
  const given = VARIABLES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  return { mode, permissionDelay: permissionDelay * SECOND, browser, env: Object.fromEntries(given) };
}

/** This machine as the process that gave the description sees it. */
export function machineOf({ env }: DesktopDescription): Machine {
  const others = Object.entries(process.env).filter(([name]) => !VARIABLES.includes(name));
  return { ...thisMachine(), env: { ...Object.fromEntries(others), ...env } };
}
