import { PassThrough } from "node:stream";
import { afterEach, expect, test, vi } from "vitest";
import { run } from "./ask.ts";

afterEach(() => vi.restoreAllMocks());

test.each(["--file", "--form"])("%s - stops waiting for a stdin that never ends", { timeout: 5000 }, async (flag) => {
  vi.spyOn(process, "stdin", "get").mockReturnValue(new PassThrough());
  vi.spyOn(console, "error").mockImplementation(() => {});
  expect(await run([flag, "-", "--timeout", "0.01"])).toBe(124);
});
