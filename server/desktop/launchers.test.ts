import { expect, test } from "vitest";
import { launchersFor } from "./launchers.ts";

const url = "http://127.0.0.1:20000/?ticket=a&b";

function launchers({ programs = [], files = {}, browser = undefined, ...machine }) {
  const defaults = { platform: "linux", env: {}, home: "/home/dev", uid: 1000, isWsl: false };
  const described = {
    ...defaults,
    ...machine,
    isProgram: (path) => programs.includes(path),
    ownFiles: (folder) => files[folder] ?? [],
  };
  return launchersFor(url, browser, described);
}

const commands = (machine) => launchers(machine).map(({ command }) => command ?? "default browser");

const chromium = "/usr/bin/chromium";
const macChrome = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
const windowsEdge = "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe";
const wslEdge = "/mnt/c/Program Files (x86)/Microsoft/Edge/Application/msedge.exe";

test.each([
  ["Linux", { env: { DISPLAY: ":0" }, programs: [chromium] }, chromium],
  ["macOS", { platform: "darwin", programs: [macChrome] }, "/usr/bin/open"],
  ["Windows", { platform: "win32", programs: [windowsEdge] }, windowsEdge],
  ["WSL", { isWsl: true, programs: [wslEdge, chromium] }, wslEdge],
])("%s gets an app window, then the default browser", (_system, machine, command) => {
  expect(commands(machine)).toEqual([command, "default browser"]);
  expect(launchers(machine)[0].args).toContain(`--app=${url}`);
  expect(launchers(machine)[0].args.join()).not.toContain("--window-size");
  expect(launchers(machine)[0].args).not.toContain("--no-sandbox");
  expect(commands({ ...machine, programs: [] })).toEqual(["default browser"]);
});

test("macOS is asked to open the application", () => {
  const [{ args }] = launchers({ platform: "darwin", programs: [macChrome] });
  expect(args.slice(0, 3)).toEqual(["-na", "/Applications/Google Chrome.app", "--args"]);
});

test("with a stripped environment the user's own desktop is found, but not over SSH", () => {
  const files = { "/tmp/.X11-unix": ["X1"], "/run/user/1000": ["bus", "wayland-0", ".mutter-Xwaylandauth.AB12"] };
  expect(launchers({ files, programs: [chromium] })[0].env).toMatchObject({
    DISPLAY: ":1",
    WAYLAND_DISPLAY: "wayland-0",
    XAUTHORITY: "/run/user/1000/.mutter-Xwaylandauth.AB12",
  });
  expect(commands({ files, programs: [chromium], env: { SSH_CONNECTION: "x" } })).toEqual([]);
  expect(commands({ platform: "darwin", programs: [macChrome], env: { SSH_CONNECTION: "x" } })).toEqual([]);
  expect(commands({ programs: [chromium] })).toEqual([]);
});

test("POPASK_BROWSER comes before BROWSER, which comes before an app window", () => {
  const machine = { env: { DISPLAY: ":0", BROWSER: "firefox --new-window %s:lynx" }, programs: [chromium] };
  expect(commands(machine)).toEqual(["firefox", "lynx", chromium, "default browser"]);
  expect(launchers(machine)[0].args).toEqual(["--new-window", url]);
  expect(launchers({ ...machine, browser: "/my browser" })).toMatchObject([{ command: "/my browser", args: [url] }]);
  expect(commands({ ...machine, browser: "default" })).toEqual(["default browser"]);
  expect(commands({ ...machine, browser: "none" })).toEqual([]);
});

test.each(["true", "/bin/true", "echo"])("BROWSER=%s opens nothing, so it is passed over", (BROWSER) => {
  const machine = { platform: "linux", env: { BROWSER }, home: "/none", isProgram: () => false, ownFiles: () => [] };
  expect(launchersFor("http://127.0.0.1/", undefined, machine)).toEqual([]);
});
