import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { keyFor, newPairingTicket, tokenKind } from "../home/credentials.ts";
import { DAY, MINUTE } from "../protocol/limits.ts";
import { browserName } from "./browser-name.ts";
import { Devices } from "./devices.ts";

function setUp() {
  const home = mkdtempSync(join(tmpdir(), "popask-unit-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const clock = { now: Date.now() };
  /** As a hub that has just started. */
  const open = (secret = "s") => new Devices({ home, secret, now: () => clock.now, failed: expect.unreachable });
  const pair = (devices, name) => {
    const { id } = newPairingTicket("s");
    devices.expectPairing(id, name);
    return devices.admit(id, "Safari on iPhone");
  };
  return { home, clock, open, pair };
}

test("each device has a name of its own, and is revoked alone, at once and for good", () => {
  const { open, pair } = setUp();
  const devices = open();
  const [first, second, named] = [pair(devices), pair(devices), pair(devices, "Tablet")];
  expect([first.name, second.name, named.name]).toEqual(["Safari on iPhone", "Safari on iPhone 2", "Tablet"]);
  expect(() => pair(devices, "tablet")).toThrow("Tablet already");
  const [cutFirst, cutNamed] = [vi.fn(), vi.fn()];
  devices.connect(first, cutFirst);
  devices.connect(named, cutNamed);
  devices.revoke("tablet");
  expect([cutFirst.mock.calls.length, cutNamed.mock.calls.length]).toEqual([0, 1]);
  expect([first, second, named].map(({ id }) => open().accepts(id))).toEqual([true, true, false]);
});

test("a token lapses after 30 days unused, but not while it is connected", () => {
  const { clock, open, pair } = setUp();
  const devices = open();
  const [unused, used, connected] = [pair(devices), pair(devices), pair(devices)];
  devices.connect(connected, () => {});
  clock.now += 29 * DAY;
  devices.admit(used.id, "");
  clock.now += 2 * DAY;
  expect(devices.list()).toMatchObject([{ id: used.id }, { id: connected.id }]);
  expect(open().accepts(unused.id)).toBe(false);
  expect(open().accepts(used.id)).toBe(true);
});

test("a token works only while it is listed", () => {
  const { home, open } = setUp();
  const { id } = open().admit("w-1-1", "Chrome");
  expect(open().accepts(id)).toBe(true);
  rmSync(join(home, "devices.json"));
  expect(open().accepts(id)).toBe(false);
});

test("a pairing code works once and for 10 minutes", () => {
  const { clock, open } = setUp();
  const [used, late] = [newPairingTicket("s").id, newPairingTicket("s").id];
  for (const id of [used, late]) open().expectPairing(id);
  open().admit(used, "Browser");
  clock.now += 9 * MINUTE;
  expect([open().expectsPairing(used), open().expectsPairing(late)]).toEqual([false, true]);
  clock.now += 2 * MINUTE;
  expect(open().expectsPairing()).toBe(false);
});

test("the devices that the last release listed stay signed in", () => {
  const { home, clock, open } = setUp();
  const ids = ["d-0123456789abcdef", "p-0000000123456789", "p-fedcba9876543210"];
  const devices = ids.map((id) => ({ id, name: id, paired: id.startsWith("d-"), lastUsedAt: clock.now }));
  const secretId = keyFor("s", "devices").slice(0, 8);
  writeFileSync(join(home, "devices.json"), JSON.stringify({ secretId, devices, pairings: [], voidUnlisted: [] }));
  expect(ids.filter((id) => tokenKind(id) && open().accepts(id))).toEqual(ids);
});

test("revoking all voids the unused pairing codes too", () => {
  const { open } = setUp();
  open().expectPairing(newPairingTicket("s").id);
  open().revokeAll();
  expect(open().expectsPairing()).toBe(false);
});

test("a list that is damaged, or was made under another secret, lets none of its devices in", () => {
  const { home, open, pair } = setUp();
  const { id } = pair(open());
  expect(open("another").list()).toEqual([]);
  writeFileSync(join(home, "devices.json"), '{"devices": [');
  expect(open().accepts(id)).toBe(false);
});

test.each([
  [
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile/15E148 Safari/604.1",
    "Safari on iPhone",
  ],
  ["Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0.0.0 Mobile Safari/537.36", "Chrome on Android"],
  ["\u001b[2J", "Browser"],
])("%j is named %s", (userAgent, name) => expect(browserName(userAgent)).toBe(name));
