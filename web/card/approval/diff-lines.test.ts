import { expect, test } from "vitest";
import { diffLines } from "./diff-lines.ts";

test("lines get their numbers, and content that looks like a header stays content", () => {
  const diff = [
    "--- a/x",
    "+++ b/x",
    "@@ -7,2 +7,2 @@",
    " kept",
    "--- comment",
    "+++ counter",
    "--- a/y",
    "+++ b/y",
    "stray",
  ];
  expect(diffLines(diff.join("\n")).map(({ type, before, after }) => [type, before, after].join(" ").trim())).toEqual([
    ...["file", "file", "hunk", "context 7 7", "removed 8", "added  8"],
    ...["file", "file", "meta"],
  ]);
});
