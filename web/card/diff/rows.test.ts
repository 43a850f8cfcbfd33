import { expect, test } from "vitest";
import { parseDiff } from "./parser/parse.ts";
import { splitRows } from "./rows.ts";

test.each([
  ["-a -b +c", "a|c b|"],
  ["-a +b +c", "a|b |c"],
  ["+a -b", "|a b|"],
  ["-a -b +c -d +e", "a|c b| d|e"],
  ["-a _b +c", "a| b|b |c"],
])("the lines %s stand side by side as %s", (lines, expected) => {
  const [section] = parseDiff(lines.replaceAll(" ", "\n").replaceAll("_", " "));
  const rows = splitRows(section.lines).map((row) => row.map((line) => line?.text ?? "").join("|"));
  expect(rows.join(" ")).toBe(expected);
});
