import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import dbus from "@homebridge/dbus-native";
import { expect, onTestFinished, test } from "vitest";
import { onPath } from "../../scripts/lib/browser.ts";
import { start } from "../../scripts/lib/processes.ts";
import { idleTime } from "./idle-time.ts";

const MONITOR = "org.gnome.Mutter.IdleMonitor";

test.skipIf(!onPath("dbus-daemon"))("under Wayland the idle time comes from a stand-in for Mutter", async () => {
  const folder = mkdtempSync(join(tmpdir(), "popask-unit-"));
  const daemon = start("dbus-daemon", [
    "--session",
    "--nofork",
    "--print-address",
    `--address=unix:path=${folder}/bus`,
  ]);
  const busAddress = String((await once(daemon.child.stdout, "data"))[0]).trim();
  const mutter = dbus.sessionBus({ busAddress });
  onTestFinished(async () => {
    mutter.connection.stream.destroy();
    daemon.child.kill();
    await daemon.done;
    rmSync(folder, { recursive: true });
  });
  const description = { name: MONITOR, methods: { GetIdletime: ["", "t"] } };
  mutter.exportInterface({ GetIdletime: () => 4200 }, "/org/gnome/Mutter/IdleMonitor/Core", description);
  await promisify(mutter.requestName.bind(mutter))(MONITOR, 0);

  const env = { WAYLAND_DISPLAY: "wayland-0", DBUS_SESSION_BUS_ADDRESS: busAddress };
  expect(await idleTime({ platform: "linux", env, isWsl: false, ownFiles: () => [] })).toBe(4200);
});
