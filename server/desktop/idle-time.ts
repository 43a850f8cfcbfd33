import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import { SECOND } from "../protocol/limits.ts";
import { isOverSsh, linuxDesktop } from "./environment.ts";
import type { Machine } from "./machine.ts";
import { hasWindowsDesktop, outputOf, runPowerShell } from "./system-scripts.ts";

/** A desktop that does not answer must not keep a question from the person. PowerShell takes a second to start. */
const PATIENCE = 3 * SECOND;

const WINDOWS_SCRIPT = `
Add-Type -Namespace Popask -Name Input -MemberDefinition '[DllImport("user32.dll")] public static extern bool GetLastInputInfo(uint[] info);
public static uint IdleTime() { uint[] info = { 8, 0 }; GetLastInputInfo(info); return unchecked((uint)System.Environment.TickCount - info[1]); }'
[Popask.Input]::IdleTime()`;

async function onX11(env: NodeJS.ProcessEnv): Promise<number> {
  const { withX11 } = await import("./x11-display.ts");
  return withX11(env, async (client, root) => {
    const screenSaver = await promisify(client.require.bind(client))("screen-saver");
    return (await promisify(screenSaver.QueryInfo)(root)).idle;
  });
}

async function onGnome(env: NodeJS.ProcessEnv): Promise<number> {
  const { BusService } = await import("./session-bus.ts");
  const monitor = new BusService(env, "org.gnome.Mutter.IdleMonitor", "/org/gnome/Mutter/IdleMonitor/Core");
  return Number(await monitor.call("GetIdletime").finally(() => monitor.close()));
}

export function idleTimeInIoreg(listing: string): number {
  const nanoseconds = /"HIDIdleTime" = (\d+)/.exec(listing)?.[1];
  return Number(nanoseconds) / 1e6;
}

async function read(machine: Machine): Promise<number | undefined> {
  if (isOverSsh(machine.env) && !machine.env.DISPLAY) return undefined;
  if (hasWindowsDesktop(machine)) return Number.parseInt(await runPowerShell(machine, WINDOWS_SCRIPT), 10);
  if (machine.platform === "darwin") {
    return idleTimeInIoreg(await outputOf("/usr/sbin/ioreg", ["-r", "-c", "IOHIDSystem", "-d", "1"]));
  }
  const env = linuxDesktop(machine);
  if (!env) return undefined;
  // Under Wayland the X server hears only the input that goes to X programs, so its figure would be wrong.
  return env.WAYLAND_DISPLAY ? onGnome(env) : onX11(env);
}

/** How many milliseconds ago the person last used the keyboard or the mouse, in any program. */
export async function idleTime(machine: Machine): Promise<number | "unknown"> {
  const span = await Promise.race([read(machine).catch(() => undefined), delay(PATIENCE, undefined, { ref: false })]);
  return span !== undefined && Number.isFinite(span) ? span : "unknown";
}
