import { posix, win32 } from "node:path";
import { expandTilde } from "../home/paths.ts";
import { isOverSsh, linuxDesktop } from "./environment.ts";
import type { Machine } from "./machine.ts";

/** A program to run, or with no `command` the system's default browser. */
export interface Launcher {
  command?: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

const LINUX_BROWSERS = [
  "google-chrome",
  "google-chrome-stable",
  "chromium",
  "chromium-browser",
  "microsoft-edge",
  "brave-browser",
  "vivaldi",
];
const MAC_BROWSERS = ["Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser", "Vivaldi"];
const WINDOWS_BROWSERS = [
  "Google/Chrome/Application/chrome.exe",
  "BraveSoftware/Brave-Browser/Application/brave.exe",
  "Microsoft/Edge/Application/msedge.exe",
];

/** Some hosts set `BROWSER` to such a command, to keep programs from opening anything. */
const OPENS_NOTHING = /^((\/usr)?\/bin\/)?(true|false|echo)?$/;

function onPath({ env }: Machine, name: string): string[] {
  return (env.PATH ?? "/usr/local/bin:/usr/bin")
    .split(":")
    .filter(posix.isAbsolute)
    .map((folder) => posix.join(folder, name));
}

function inFolders(folders: string[], files: string[], join: typeof posix.join): string[] {
  return files.flatMap((file) => folders.map((folder) => join(folder, file)));
}

function chromiumPaths(machine: Machine, hasLinuxDesktop: boolean): string[] {
  const { platform, env, home, isWsl } = machine;
  if (platform === "darwin") {
    const programs = MAC_BROWSERS.map((name) => `${name}.app/Contents/MacOS/${name}`);
    return inFolders(["/Applications", `${home}/Applications`], programs, posix.join);
  }
  if (platform === "win32") {
    const folders = [
      env.PROGRAMFILES ?? "C:\\Program Files",
      env["PROGRAMFILES(X86)"] ?? "C:\\Program Files (x86)",
      env.LOCALAPPDATA ?? `${home}\\AppData\\Local`,
    ];
    return inFolders(folders, WINDOWS_BROWSERS, win32.join);
  }
  const windowsSide = isWsl ? ["/mnt/c/Program Files", "/mnt/c/Program Files (x86)"] : [];
  const linuxSide = hasLinuxDesktop ? LINUX_BROWSERS.flatMap((name) => onPath(machine, name)) : [];
  return [...inFolders(windowsSide, WINDOWS_BROWSERS, posix.join), ...linuxSide];
}

function appWindow(command: string, url: string, { platform, uid }: Machine, env: NodeJS.ProcessEnv): Launcher {
  // No --window-size: a browser that starts with it gives that size to the person's ordinary windows too.
  const args = [`--app=${url}`, "--no-first-run", "--no-default-browser-check"];
  if (platform === "darwin") {
    // Started this way, the browser belongs to the desktop and not to the agent.
    return {
      command: "/usr/bin/open",
      args: ["-na", command.replace(/\/Contents\/MacOS\/.*/, ""), "--args", ...args],
      env,
    };
  }
  if (platform === "linux" && !command.endsWith(".exe")) {
    // Chromium refuses to start as root with its sandbox on.
    if (uid === 0) args.push("--no-sandbox");
    if (!env.DISPLAY) args.push("--ozone-platform=wayland");
  }
  return { command, args, env };
}

/** `BROWSER` is by custom a list of commands, each of which may have arguments and a `%s` for the link. */
function fromBrowserVariable(value: string, url: string, machine: Machine, env: NodeJS.ProcessEnv): Launcher[] {
  return value
    .split(machine.platform === "win32" ? ";" : ":")
    .filter((entry) => !OPENS_NOTHING.test(entry.trim()))
    .map((entry) => {
      const [command, ...args] = machine.isProgram(entry) ? [entry] : entry.trim().split(/\s+/);
      const placed = args.map((arg) => arg.replace("%s", () => url));
      return { command, env, args: args.some((arg) => arg.includes("%s")) ? placed : [...args, url] };
    });
}

/** The ways to put `url` on the person's screen, best first. */
export function launchersFor(url: string, browser: string | undefined, machine: Machine): Launcher[] {
  const isLinux = machine.platform !== "darwin" && machine.platform !== "win32";
  const desktop = isLinux ? linuxDesktop(machine) : undefined;
  const env = desktop ?? machine.env;
  const reachable = desktop !== undefined || ((machine.isWsl || !isLinux) && !isOverSsh(env));
  // xdg-open may become the browser, so it is run like one where it can be found.
  const opener = desktop && !machine.isWsl ? onPath(machine, "xdg-open").find(machine.isProgram) : undefined;
  const tab = reachable ? [{ command: opener, args: [url], env }] : [];
  if ((browser ?? env.BROWSER) === "none") return [];
  if (browser === "default") return tab;
  if (browser !== undefined) return [{ command: expandTilde(browser), args: [url], env }];

  const chromium = reachable ? chromiumPaths(machine, desktop !== undefined).find(machine.isProgram) : undefined;
  const app = chromium ? [appWindow(chromium, url, machine, env)] : [];
  return [...fromBrowserVariable(env.BROWSER ?? "", url, machine, env), ...app, ...tab];
}
