import fc from "fast-check";
import { expect, test } from "vitest";
import { totalsOf } from "./model.ts";
import { parseDiff } from "./parse.ts";

const read = (...lines) => parseDiff(`${lines.join("\n")}\n`);
const rows = ({ lines }) => lines.map((line) => `${line.type} ${line.old ?? "_"} ${line.new ?? "_"} ${line.text}`);
const totals = (...lines) => Object.values(totalsOf(read(...lines)));

test.each([
  ["too high", "@@ -1,3 +1,3 @@"],
  ["just high enough to swallow the next header", "@@ -1,2 +1,2 @@"],
  ["too low", "@@ -1,0 +1,0 @@"],
  ["missing", "@@ ... @@"],
])("a hunk whose counts are %s ends at the next file", (_name, hunk) => {
  const second = ["--- a/b", "+++ b/b", "@@ -1 +1 @@", "-three", "+four"];
  expect(totals("--- a/a", "+++ b/a", hunk, "-one", "+two", ...second)).toEqual([2, 2, 2]);
});

test.each([["@@ -7,2 +7,2 @@"], ["@@ -7,9 +7,9 @@"]])("content that looks like a header stays content (%s)", (hunk) => {
  const [file, ...others] = read("--- a/q.sql", "+++ b/q.sql", hunk, "--- old", "+++ new", " kept");
  expect(others).toEqual([]);
  expect(rows(file).slice(1)).toEqual(["removed 7 _ -- old", "added _ 7 ++ new", "context 8 8 kept"]);
});

test.each([[["---", " f | 2 +-", ""]], [[""]]])("a mail's message is no part of its diff (%j)", (stat) => {
  const header = [`From ${"1a".repeat(20)} Mon Sep 17 00:00:00 2001`, "Subject: [PATCH] Mend it", ""];
  const message = ["@@ROWCOUNT was wrong:", "- one", "+ two", "--- a/quoted", "+++ b/quoted", "@@ -1 +1 @@", "-x"];
  const diff = ["diff --git a/f b/f", "--- a/f", "+++ b/f", "@@ -1 +1 @@", "-a", "+b", "-- ", "2.39.5", ""];
  const mail = [...header, ...message, ...stat, ...diff];
  expect(totals(...mail, ...mail)).toEqual([1, 2, 2]);
});

test("line ends are kept apart from the text", () => {
  const [{ lines }] = parseDiff("-echo hi\n+echo hi\r\n+bye\n\\ No newline at end of file\n");
  expect(lines.map(({ text, ending }) => [text, ending])).toEqual([
    ["echo hi", undefined],
    ["echo hi", "crlf"],
    ["bye", "none"],
  ]);
});

test.each(["\r\n", "\r", "  \n"])("a diff whose every line ends in %j has the same file and counts", (ending) => {
  const lines = ["diff --git a/f b/f", "index 1..2 100644", "--- a/f", "+++ b/f", "@@ -1 +1 @@", "-a", "+b", ""];
  expect(parseDiff(lines.join(ending))).toMatchObject([{ path: "f", added: 1, removed: 1 }]);
});

test("every file is counted, whatever happened to it", () => {
  const files = read(
    ...["diff --git a/logo.png b/logo.png", "deleted file mode 100644", "index 1a..00"],
    "Binary files a/logo.png and /dev/null differ",
    ...['diff --git a/old name "b/caf\\303\\251"', "similarity index 100%", "rename from old name"],
    'rename to "caf\\303\\251"',
    ...["diff --git a/run b/x.sh b/run b/x.sh", "old mode 100644", "new mode 100755"],
    ...["diff --git a/a b/b", "similarity index 100%", "copy from a", "copy to b"],
    "* Unmerged path both.txt",
    ...["Submodule lib 1a2b3c4..5d6e7f8:", "  > Mend it"],
    "Binary files a/one.gif and b/one.gif differ",
    ...[
      "diff -u old.c new.c",
      "--- old.c\t2026-01-01 10:00:00",
      "+++ new.c\t2026-01-02 10:00:00",
      "@@ -1 +1 @@",
      "-a",
      "+b",
    ],
  );
  expect(files.filter(({ state }) => state)).toMatchObject([
    { path: "logo.png", state: "deleted", binary: true },
    { path: "café", oldPath: "old name", state: "renamed" },
    { path: "run b/x.sh", oldMode: "100644", newMode: "100755" },
    { path: "b", oldPath: "a", state: "copied" },
    { path: "both.txt", state: "unmerged" },
    { path: "lib" },
    { path: "one.gif", binary: true },
    { path: "new.c", oldPath: "old.c", added: 1, removed: 1 },
  ]);
});

test("a merge has a column of signs for each parent", () => {
  const header = ["diff --cc f", "index 1,2..3", "--- a/f", "+++ b/f", "@@@ -1,2 -1,2 +1,2 @@@"];
  const [file] = read(...header, "  same", "- ours", " -theirs", "++both");
  expect(rows(file).slice(1)).toEqual(["context 1 1 same", "removed 2 _ ours", "removed _ _ theirs", "added _ 2 both"]);
});

test("a mail's message and signature are shown, and are no changes", () => {
  const message = ["Subject: [PATCH] Mend", "", "- a point", "---", " f | 2 +-", ""];
  const patch = ["diff --git a/f b/f", "--- a/f", "+++ b/f", "@@ -1 +1 @@", "-a", "+b"];
  const sections = read(...message, ...patch, "-- ", "2.39.5");
  expect(totalsOf(sections)).toEqual({ files: 1, added: 1, removed: 1 });
  expect(sections.map(({ lines }) => lines.length)).toEqual([6, 3, 2]);
});

test("lines after one that a model left out get no numbers, since none would be true", () => {
  const [file] = read("--- a/f", "+++ b/f", "@@ -1,9 +1,9 @@", " one", "...", "+two");
  expect(rows(file).slice(1)).toEqual(["context 1 1 one", "verbatim _ _ ...", "added _ _ two"]);
});

test("indented dots are left-out lines only where the counts do not fit", () => {
  const lastNumber = (counts) => read(`@@ ${counts} @@`, " ...", "+two")[0].lines.at(-1).new;
  expect([lastNumber("-1,9 +1,9"), lastNumber("-1 +1,2")]).toEqual([undefined, 2]);
});

const files = (text) =>
  parseDiff(text).flatMap(({ state, path, added, removed }) => (state ? `${path} +${added} -${removed}` : []));
const GIT_A = "diff --git a/a.ts b/a.ts\n";
const EDIT_A = "--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-one\n+two\n";

test.each([
  "src/b.ts",
  "File: src/b.ts",
  "### `src/b.ts`",
  "**src/b.ts** (modified):",
  "Then in src/b.ts:",
  "*** Update File: src/b.ts",
  "src/b.ts\n```diff",
  "+++ b/src/b.ts",
])("the heading %j starts a file", (heading) => {
  const second = `${heading}\n@@ -7 +7 @@\n-three\n+four`;
  expect(files(second)).toEqual(["src/b.ts +1 -1"]);
  for (const first of [GIT_A + EDIT_A, `${EDIT_A}\n`, EDIT_A.replace("-1 +1", "-1,9 +1,9")])
    expect(files(first + second)).toEqual(["a.ts +1 -1", "src/b.ts +1 -1"]);
});

test.each([
  [`${GIT_A}new file mode 100644\n+one\n+two`, ["a.ts +2 -0"]],
  [`${GIT_A}-one\n+two\ndiff --git a/b b/b\n+three`, ["a.ts +1 -1", "b +1 -0"]],
  [`${GIT_A}+++ b/a.ts\n@@ -0,0 +1 @@\n+one`, ["a.ts +1 -0"]],
  [`${GIT_A}old mode 100644\nnew mode 100755\n-- \n2.39.5`, ["a.ts +0 -0"]],
  [`${GIT_A}index ghi9012..jkl3456 100644\n${EDIT_A}`, ["a.ts +1 -1"]],
  [`${GIT_A}index (left out)\n${EDIT_A}`, ["a.ts +1 -1"]],
  ["+++ b/a\n@@ -0,0 +1,3 @@\n+a\n+b\n+++ b/b\n@@ -0,0 +1 @@\n+c", ["a +2 -0", "b +1 -0"]],
  ["--- src/a.ts\n-one\n+two\n--- src/b.ts\n-three", ["src/a.ts +1 -1", "src/b.ts +0 -1"]],
  ["*** Add File: a\n+one\n*** Delete File: b\n*** End Patch", ["a +1 -0", "b +0 -0"]],
  [`${EDIT_A}--- setup.sql\n-more`, ["a.ts +1 -3"]],
  [`${EDIT_A}...\n@@ -7 +7 @@\n-a[-x-]\n+b{+y+}`, ["a.ts +2 -2"]],
  [`${EDIT_A}if self.done:\n@@ -7 +7 @@\n-a\n+b`, ["a.ts +2 -2"]],
  ["# add\n+ one\n\n# remove\n- two", ["undefined +1 -1"]],
])("what a model wrote is counted as it was meant: %j", (text, expected) => {
  expect(files(text)).toEqual(expected);
});

test.each([
  ["-1,5 +1,5", "\nNotes:\n- safe\n- fast"],
  ["-1,5 +1,5", "```\nWhy\n- safe"],
  ["-1 +1", "\n- safe\n- fast"],
])("remarks after a hunk (%s) are no removed lines: %j", (counts, remarks) => {
  expect(files(EDIT_A.replace("-1 +1", counts) + remarks)).toEqual(["a.ts +1 -1"]);
});

test.each([
  "*** a\t2026\n--- b\t2026\n***************\n*** 1 ****\n! one\n--- 1 ----\n! two",
  "2c2\n< one\n---\n> two",
  `${GIT_A}--- a/a.ts\n+++ b/a.ts\n@@ -1,2 +1,2 @@\n- a\n- b [-c-]{+d+}`,
  `${GIT_A}--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n  b {+d+}`,
  `${GIT_A}--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n b \n-c\n+d\n~`,
])("a diff that is not unified is plain text: %j", (text) => {
  expect(files(text)).toEqual([]);
});

const PIECES = [
  ...["File: a.ts", "src/b.ts", "Notes:", "- point", "+++ b/y", "index x..y", "[-a-]", "1c1", "< a"],
  ...[
    "diff --git a/x b/x",
    "diff --git",
    'diff --git "a/\\',
    "diff --cc x",
    "diff -u a b",
    "--- a/x",
    "+++ b/x",
    "--- ",
  ],
  ...["+++ /dev/null", "@@ -1,2 +1,2 @@", "@@ -0,0 +1 @@", "@@", "@@@ -1 -1 +1 @@@", "rename to y", "new file mode 1"],
  ...[
    "GIT binary patch",
    "Binary files a and b differ",
    "Submodule s 1..2:",
    "* Unmerged path x",
    "-- ",
    "",
    " ",
    "+",
    "-",
  ],
  ...["\\ No newline at end of file", "\\ other", "+a", "-b", " c", "\r"],
];

test("no text makes the parser fail, or lose or alter a line", () => {
  const line = fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...PIECES) }, { weight: 1, arbitrary: fc.string() });
  const ended = fc.tuple(line, fc.constantFrom("", "", "", "\r")).map((parts) => parts.join(""));
  const bare = (text) => text.replace(/\r+$/, "");
  fc.assert(
    fc.property(fc.array(ended, { minLength: 1, maxLength: 40, size: "max" }), (lines) => {
      const sections = read(...lines);
      const shown = sections.flatMap((section) => section.lines);
      for (const { at, sign, text } of shown) expect(bare(sign + text)).toBe(bare(lines[at - 1]));
      const rest = lines.filter((_line, index) => !shown.some(({ at }) => at === index + 1));
      expect(sections.flatMap(({ header }) => header).map(bare)).toEqual(rest.map(bare));
    }),
    { numRuns: 3000 },
  );
});

// Each would take minutes, and so run into the test's time limit, if the work grew faster than the text.
test.each([...PIECES, "@@ -1,999999 +1,999999 @@\n+a", "@@ -1 +1 @@\n\n\n", "--- a\n+++ b", "diff --cc x\n--- a"])(
  "%j is read 30,000 times over, and as one long line",
  (piece) => {
    expect(parseDiff(`${piece}\n`.repeat(30_000)).length).toBeGreaterThan(0);
    expect(parseDiff(`x\n${piece.repeat(30_000)}`).length).toBeGreaterThan(0);
  },
);
