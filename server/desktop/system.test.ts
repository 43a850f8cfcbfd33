import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { idleTime, idleTimeInIoreg } from "./idle-time.ts";
import { macScript } from "./notification.ts";
import { outputOf } from "./system-scripts.ts";

const linux = (env) => ({ platform: "linux", env, home: "/none", isWsl: false, ownFiles: () => [] });

test.each([
  ["with no desktop", {}],
  ["under Wayland with no session bus", { WAYLAND_DISPLAY: "wayland-0" }],
  ["with a bus that is gone", { WAYLAND_DISPLAY: "wayland-0", DBUS_SESSION_BUS_ADDRESS: "unix:path=/none/bus" }],
])("the idle time is unknown %s", async (_where, env) => {
  expect(await idleTime(linux(env))).toBe("unknown");
});

test("macOS gives its idle time in nanoseconds", () => {
  expect(idleTimeInIoreg('{\n  "HIDIdleTimeDelta" = 1\n  "HIDIdleTime" = 2500000000\n}')).toBe(2500);
});

test("a notice stays text in the script for macOS", () => {
  const notice = { title: '"); app.quit(); ("', body: "a\\b `c` \u2028 \"d\"\n'e'" };
  const shown = [];
  const app = {
    displayNotification(body, { withTitle }) {
      shown.push({ title: withTitle, body });
    },
  };
  runInNewContext(macScript(notice), { Application: { currentApplication: () => app } });
  expect(shown).toEqual([notice]);
});

test("a program that succeeds without reading its input has not failed", async () => {
  const script = "fs.closeSync(0); setTimeout(console.log, 100, 'done')";
  expect(await outputOf(process.execPath, ["-e", script], "x".repeat(1_000_000))).toBe("done\n");
});
