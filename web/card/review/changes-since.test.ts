import { createPatch, FILE_HEADERS_ONLY } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { moveNotes } from "../../../server/protocol/checks/note-draft.ts";
import { diffChanges } from "./changes-since.ts";

const base = Array.from({ length: 40 }, (_line, index) => `line ${index + 1}`);
const edit = fc.tuple(fc.nat(39), fc.nat(2), fc.array(fc.constantFrom("x", "y", "z"), { maxLength: 2 }));
const version = fc.array(edit, { maxLength: 4 }).map((edits) => {
  const lines = [...base];
  for (const [start, removed, added] of edits) lines.splice(start, removed, ...added);
  return lines;
});

function diffTo(lines) {
  const [before, after] = [base, lines].map((each) => `${each.join("\n")}\n`);
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return before === after ? "" : createPatch("f", before, after, undefined, undefined, options);
}

test("the changes between two diffs turn the file that the first leaves into the file that the second does", () => {
  fc.assert(
    fc.property(version, version, (first, second) => {
      fc.pre(diffTo(first) !== "");
      const lines = diffChanges(diffTo(first), diffTo(second)).flatMap((file) => file.lines);
      const file = first.filter(
        (_text, index) => !lines.some(({ type, old }) => type === "removed" && old === index + 1),
      );
      for (const line of lines) if (line.type === "added") file.splice(line.new - 1, 0, line.text);
      expect(file).toEqual(second);
      for (const { old, text } of lines) if (old) expect(first[old - 1]).toBe(text);
    }),
    { numRuns: 500 },
  );
});

const gitFile = (from, to, ...rest) => `${[`diff --git a/${from} b/${to}`, ...rest].join("\n")}\n`;
const hunk = (from, to, text) => [`--- a/${from}`, `+++ b/${to}`, "@@ -1,2 +1,2 @@", " one", "-two", `+${text}`];
const edited = (text) => gitFile("f", "f", "index 1..2 100644", ...hunk("f", "f", text));
const executable = (text) => gitFile("f", "f", "old mode 100644", "new mode 100755", ...hunk("f", "f", text));
const renamed = gitFile("f", "g", "rename from f", "rename to g", "index 1..2 100644", ...hunk("f", "g", "x"));
const deleted = gitFile("f", "f", "deleted file mode 100644", "@@ -1,2 +0,0 @@", "-one", "-two");
const created = (name) => gitFile(name, name, "new file mode 100644", "@@ -0,0 +1 @@", "+one");

test.each([
  ["a new mode beside an edit", edited("x"), executable("y"), { oldMode: "100644", newMode: "100755", added: 1 }],
  ["a mode put back", executable("x"), edited("x"), { oldMode: "100755", newMode: "100644", lines: [] }],
  ["a deletion", edited("x"), deleted, { state: "deleted", added: 0, removed: 2 }],
  ["a deletion taken back", deleted, "", { state: "added", added: 2, removed: 0 }],
  ["a new file taken back", created("f"), "", { state: "deleted", removed: 1 }],
  ["a rename", edited("x"), renamed, { state: "renamed", oldPath: "f", path: "g", lines: [] }],
  ["a rename taken back", renamed, edited("x"), { state: "renamed", oldPath: "g", path: "f", lines: [] }],
  ["a new file's new name", created("f"), created("g"), { state: "renamed", oldPath: "f", path: "g", lines: [] }],
])("the changes since the last round show %s", (_name, before, after, expected) => {
  expect(diffChanges(before, after)).toMatchObject([expected]);
});

test("a note follows its lines into a new text, or is on the whole of it if they are gone", () => {
  const notes = [2, 3].map((line) => ({ comment: "Why?", line, end_line: line }));
  expect(moveNotes({ notes }, "a\nkept\ngone", "new\na\nkept\nend\n").notes).toMatchObject([
    { line: 3, end_line: 3 },
    { line: 1, end_line: 4 },
  ]);
});
