import { expect, test } from "vitest";
import { pathOfRoot } from "./projects.ts";

test.each([
  ["/c:/My Code/app", "win32", "C:/My Code/app"],
  ["/d%3A", "win32", "D:/"],
  ["C:\\app", "win32", "C:\\app"],
  ["/c:/app", "linux", "/c:/app"],
])("the root %s on %s is %s", (uri, platform, path) => {
  expect(pathOfRoot(uri, platform)).toBe(path);
});
