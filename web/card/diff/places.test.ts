import { expect, test } from "vitest";
import { parseDiff } from "./parser/parse.ts";
import { linesOfNote, passageInFile, passageOf } from "./places.ts";

const sections = parseDiff(`diff --git a/was.ts b/is.ts
rename from was.ts
rename to is.ts
--- a/was.ts
+++ b/is.ts
@@ -7,3 +7,2 @@
 open();
-check();
 close();
diff --git a/logo.png b/logo.png
Binary files a/logo.png and b/logo.png differ
`);
const subject = { is: "sent", linesBefore: 0 };
const [, opening, removed, closing] = sections[0].lines;

test("a range over a removed line quotes it", () => {
  expect(passageOf(subject, sections[0], [opening, closing])).toMatchObject({
    side: "new",
    line: 7,
    end_line: 8,
    quote: " open();\n-check();\n close();",
  });
});

test("a note on a renamed file's old side has the old path, and is found by it", () => {
  const { span: _span, ...note } = passageOf(subject, sections[0], [removed]);
  expect(note).toMatchObject({ file: "was.ts", side: "old", line: 8 });
  expect(linesOfNote(subject, sections, note)).toEqual([removed]);
});

test.each([
  ["a line", 9, 9, { file: "is.ts", side: "new", line: 8, end_line: 8, span: [9, 9] }],
  ["a header", 10, 11, { file: "logo.png", line: 10, end_line: 11 }],
  ["two files", 9, 10, { line: 9, end_line: 10 }],
])("a note in the source on %s has its place", (_name, line, end_line, place) => {
  expect(passageInFile(sections, { line, end_line, quote: "q" })).toEqual({ ...place, quote: "q" });
});
