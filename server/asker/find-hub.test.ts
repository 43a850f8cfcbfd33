import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { startApart } from "../desktop/start-apart.ts";
import { currentEndpoint, latestEndpointNumber } from "../home/endpoint.ts";
import { hubLives, pidFile } from "../home/hub-pid.ts";
import { dial } from "./dial.ts";
import { findHub } from "./find-hub.ts";

vi.mock("./dial.ts");
vi.mock("../home/hub-pid.ts", { spy: true });
vi.mock("../desktop/start-apart.ts");
vi.mock("../home/package.ts", () => ({ distFile: (name) => name, thisBuild: () => ({}), isNewer: () => false }));

const running = { hub: { version: "1.0.0", builtAt: 1 } };

/** Each hub that is started reports what `report` gives, and nobody listens until `listensAfter` of them have been. */
function setUp({ listensAfter, report }) {
  const home = mkdtempSync(join(tmpdir(), "popask-unit-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  let starts = 0;
  vi.mocked(dial).mockImplementation(async () => (starts >= listensAfter ? running : "nobody"));
  vi.mocked(startApart).mockImplementation(() => ({
    stdout: Readable.from([report(home, ++starts)]),
    succeeded: Promise.resolve(true),
  }));
  return { home, starts: () => starts };
}

test("an asker that keeps losing the port to hubs that then die neither gives up nor moves the port", async () => {
  const report = (home, starts) => {
    writeFileSync(pidFile(home, 1), String(1000 + starts));
    return "taken";
  };
  const { home } = setUp({ listensAfter: 30, report });
  expect(await findHub({ home })).toBe(running);
  expect(latestEndpointNumber(home)).toBe(1);
});

test("a port that is taken with no hub behind it is left", async () => {
  const { home } = setUp({ listensAfter: 5, report: () => "taken" });
  await findHub({ home });
  expect(latestEndpointNumber(home)).toBe(2);
});

test("a hub that dies each time it starts is given up on", async () => {
  const { home, starts } = setUp({ listensAfter: Infinity, report: () => "bound" });
  await expect(findHub({ home })).rejects.toThrow("The popask hub did not start");
  expect(starts()).toBe(12);
});

test("the last hub that an asker starts is still tried", async () => {
  const { home } = setUp({ listensAfter: 12, report: () => "bound" });
  expect(await findHub({ home })).toBe(running);
});

test("a pid file that cannot be read stops nothing", async () => {
  const { home } = setUp({ listensAfter: 1, report: () => "bound" });
  mkdirSync(pidFile(home, currentEndpoint(home).number));
  expect(await findHub({ home })).toBe(running);
});

test.each(["silent", "dropped", "nobody"])(
  "a hub that lives keeps its endpoint, though it is found %s",
  async (found) => {
    const { home } = setUp({ listensAfter: Infinity, report: () => "taken" });
    vi.useFakeTimers({ toFake: ["Date"] });
    vi.mocked(hubLives).mockReturnValue(true);
    onTestFinished(() => vi.useRealTimers() && vi.mocked(hubLives).mockReset());
    vi.mocked(dial).mockImplementation(async () => vi.setSystemTime(Date.now() + 3000) && found);
    await expect(findHub({ home })).rejects.toThrow("The popask hub is not answering");
    expect(latestEndpointNumber(home)).toBe(1);
  },
);
