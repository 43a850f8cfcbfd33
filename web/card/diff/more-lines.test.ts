import { createPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { WholeFile } from "./more-lines.ts";
import { parseDiff } from "./parser/parse.ts";

const before = Array.from({ length: 200 }, (_line, index) => `line ${index + 1}`);
const edit = fc.tuple(fc.nat(200), fc.nat(3), fc.array(fc.constantFrom("x", "y"), { minLength: 1, maxLength: 3 }));

test("showing more until nothing is hidden gives both whole files, each line with its number", () => {
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
      const after = edits.reduce((lines, [at, count, added]) => lines.toSpliced(at, count, ...added), before);
      const [oldText, newText] = [before, after].map((lines) => `${lines.join("\n")}\n`);
      const whole = new WholeFile(newText);
      let lines = whole.withEnd(parseDiff(createPatch("f", oldText, newText)).at(-1).lines);
      const hiding = () => lines.find((_line, index) => whole.hasGap(lines, index));
      while (hiding()) lines = whole.widened(lines, hiding());
      for (const [side, texts] of Object.entries({ old: before, new: after })) {
        const shown = lines.filter((line) => line[side]).map((line) => `${line[side]} ${line.text}`);
        expect(shown, side).toEqual(texts.map((text, index) => `${index + 1} ${text}`));
      }
    }),
  );
});
