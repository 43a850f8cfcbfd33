import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { hasSshAncestor } from "./ssh-ancestor.ts";

test.runIf(process.platform === "linux").each([
  ["SSH_CONNECTION", true],
  ["DISPLAY", false],
])("a process with a bare environment, under one with %s, has an SSH ancestor: %s", async (name, expected) => {
  const script = "env -i /bin/sh -c 'echo $$; read line'; exit";
  const parent = spawn("/bin/sh", ["-c", script], { env: { [name]: "set", PATH: process.env.PATH } });
  onTestFinished(() => void parent.stdin.end());
  const [pid] = await once(parent.stdout, "data");
  expect(hasSshAncestor(Number(pid))).toBe(expected);
});
