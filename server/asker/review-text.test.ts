import { expect, test } from "vitest";
import { reviewTextBesideEdit } from "./review-text.ts";

test.each([
  ["a line that the edit moved down", "new\nnew\na\nb\nc\n", "line 4"],
  ["a line that the edit moved up", "b\nc\n", "line 1"],
  ["a line that the edit rewrote", "new\na\nB\nB\nc\n", "lines 3-4"],
  ["a line that the edit took out", "a\n", "line 1"],
])("a note on %s has its place in the edited text", (_name, body, place) => {
  const result = { preview: { body }, diff: "-", annotations: [{ line: 2, end_line: 2, quote: "b", comment: "Why?" }] };
  expect(reviewTextBesideEdit(result, "a\nb\nc\n")).toBe(`Note 1, on ${place}:\n> b\n\nWhy?`);
});
