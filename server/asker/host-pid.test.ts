import { dirname } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeFromList, nearestNonShell, outputOf } from "./host-pid.ts";

const WMIC = [
  "Name                 ParentProcessId  ProcessId  ",
  "System Idle Process  0                0          ",
  "Cursor Nightly.exe   4                10         ",
  "bash.exe             10               20         ",
  "CMD.EXE              20               30         ",
  "pwsh.exe             99               40         ",
].join("\r\r\n");

test.each([WMIC, String(Buffer.from(WMIC, "utf16le"))])(
  "on Windows a hook finds its client past the shells",
  (list) => {
    const describe = describeFromList(list);
    expect([30, 10, 40].map((pid) => nearestNonShell(pid, describe))).toEqual([10, 10, undefined]);
  },
);

test.skipIf(process.platform === "win32")("a list counts though its program left a process that holds the pipe", () => {
  const output = outputOf("/bin/sh", ["-c", "sleep 30 & echo $!"], 1000);
  expect(output).toMatch(/^\d+\n$/);
  onTestFinished(() => void process.kill(Number(output)));
});

test("a program that fails or is missing gives no list", () => {
  expect(outputOf(process.execPath, ["-e", "console.log('half'); process.exit(1)"])).toBe("");
  expect(outputOf("no-such-program", [])).toBe("");
});

test("a program is started in Node's folder, since Windows would look for it in the project first", () => {
  expect(outputOf(process.execPath, ["-p", "process.cwd()"], 20_000).trim()).toBe(dirname(process.execPath));
});
