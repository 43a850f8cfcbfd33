import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeOnce } from "./disk.ts";

vi.mock("node:fs", { spy: true });

test.each(["EPERM", "ENOTSUP"])("a disk that refuses hard links with %s is not blamed on permissions", (code) => {
  const folder = fs.mkdtempSync(join(tmpdir(), "popask-test-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  vi.mocked(fs.linkSync).mockImplementation(() => {
    throw Object.assign(new Error(code), { code, syscall: "link" });
  });
  expect(() => writeOnce(join(folder, "a.json"), "{}")).toThrow(/has no hard links.*POPASK_HOME/);
});
