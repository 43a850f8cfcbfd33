import { expect, test } from "vitest";
import { moveNotes } from "../../../server/protocol/review/note-draft.ts";
import { keepsEdit, partsThatDiffer, textChanges } from "./changes-since.ts";

const file = (name, text) => `--- a/${name}\n+++ b/${name}\n@@ -1 +1 @@\n-old\n+${text}\n`;

test("of two diffs, a file that the second lacks is named, and never drawn as reverted", () => {
  const { sections, gone } = partsThatDiffer(
    file("a", "x") + file("b", "x") + file("c", "x"),
    file("b", "x") + file("c", "y"),
  );
  expect(gone).toEqual(["a"]);
  expect(sections.map(({ path }) => path)).toEqual(["c"]);
});

test.each([
  ["Pay $400\nThanks", true],
  ["Hello\nPay $400\nMany thanks", true],
  ["Pay $4,000\nThanks", false],
  ["Pay $400\nPay $4,000\nThanks", false],
  ["Pay $450\nThanks", false],
])("%j has the edit from $4,000 to $400: %s", (later, expected) => {
  const [original, edited] = ["Pay $4,000\nThanks", "Pay $400\nThanks"];
  expect(keepsEdit(textChanges(original, edited), edited, later)).toBe(expected);
});

test("a note follows its lines into a new text, or is on the whole of it if they are gone", () => {
  const notes = [2, 3].map((line) => ({ comment: "Why?", line, end_line: line }));
  expect(moveNotes({ notes }, "a\nkept\ngone", "new\na\nkept\nend\n").notes).toMatchObject([
    { line: 3, end_line: 3 },
    { line: 1, end_line: 4 },
  ]);
});
