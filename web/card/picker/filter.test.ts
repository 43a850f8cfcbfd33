import { expect, test } from "vitest";
import { matching } from "./filter.ts";
import { rowsOf } from "./rows.ts";

const labels = ["Django", "Hugo", "Tiny Go", "Gorilla", "Go", "Café"];
const options = [{ label: "Rust", description: "No goroutines" }, ...labels.map((label) => ({ label }))];
const rows = rowsOf({ options, multiple: false, min: 1, otherLabel: "Other" });

test.each([
  ["go", ["Go", "Gorilla", "Tiny Go", "Django", "Hugo", "Rust", "Other"]],
  [" CAFE ", ["Café", "Other"]],
  ["go tiny", ["Tiny Go", "Other"]],
  ["zig", ["Other"]],
])("the filter %j shows %j", (filter, expected) => {
  expect(matching(rows, filter).shown.map(({ label }) => label)).toEqual(expected);
});
