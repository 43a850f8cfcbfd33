import type { Machine } from "./machine.ts";

/** What a browser on Linux needs in order to reach the desktop. Clients strip some or all of them. */
export const DESKTOP_VARIABLES = [
  "DISPLAY",
  "WAYLAND_DISPLAY",
  "XAUTHORITY",
  "XDG_RUNTIME_DIR",
  // Without it, a browser from Flatpak or Snap is not found.
  "XDG_DATA_DIRS",
  "DBUS_SESSION_BUS_ADDRESS",
] as const;

export const SSH_VARIABLES = ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"];

export function isOverSsh(env: NodeJS.ProcessEnv): boolean {
  return SSH_VARIABLES.some((name) => env[name]);
}

/** The environment in which a Linux browser reaches this user's desktop, or `undefined` if there is none. */
export function linuxDesktop({ env, uid, ownFiles, hasSshAncestor }: Machine): NodeJS.ProcessEnv | undefined {
  const runtime = env.XDG_RUNTIME_DIR || `/run/user/${uid}`;
  const files = ownFiles(runtime);
  const cookie = files.find((name) => /^(\.mutter-Xwaylandauth|xauth_)/.test(name));
  const gdmCookie = ownFiles(`${runtime}/gdm`).includes("Xauthority") ? "gdm/Xauthority" : undefined;
  const found: NodeJS.ProcessEnv = {};
  if (files.length > 0) found.XDG_RUNTIME_DIR = runtime;
  if (files.includes("bus")) found.DBUS_SESSION_BUS_ADDRESS = `unix:path=${runtime}/bus`;
  if (cookie ?? gdmCookie) found.XAUTHORITY = `${runtime}/${cookie ?? gdmCookie}`;
  if (env.DISPLAY || env.WAYLAND_DISPLAY) return { ...found, ...env };
  // Over SSH, the machine's own screen is not where the person is.
  if (isOverSsh(env) || hasSshAncestor?.()) return undefined;

  const wayland = files.find((name) => /^wayland-\d+$/.test(name));
  const display = ownFiles("/tmp/.X11-unix").find((name) => /^X\d+$/.test(name));
  if (!wayland && !display) return undefined;
  return { ...found, ...env, WAYLAND_DISPLAY: wayland, DISPLAY: display?.replace("X", ":") };
}
