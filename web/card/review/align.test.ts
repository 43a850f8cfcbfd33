import fc from "fast-check";
import { expect, test } from "vitest";
import { align, UNSPELLED } from "./align.ts";

const bounds = (drawn, ...source) => {
  const { earliest, latest } = align(drawn, source);
  return [...earliest].map((first, index) => (first === latest[index] ? first : [first, latest[index]]));
};

test("whatever is left out of a source, each character's own line is within its bounds", () => {
  const character = fc.record({ text: fc.constantFrom(..."ab-\n"), isDrawn: fc.boolean() });
  fc.assert(
    fc.property(fc.array(character, { maxLength: 60, size: "max" }), (characters) => {
      const source = characters.map(({ text }) => text).join("");
      const drawn = characters.flatMap(({ text, isDrawn }, index) =>
        isDrawn && text !== "\n" ? { text, line: source.slice(0, index).split("\n").length - 1 } : [],
      );
      const { earliest, latest } = align(drawn.map(({ text }) => text).join(""), source.split("\n"));
      for (const [index, { line }] of drawn.entries()) {
        expect(earliest[index]).toBeLessThanOrEqual(line);
        expect(latest[index]).toBeGreaterThanOrEqual(line);
      }
    }),
    { numRuns: 1000 },
  );
});

test("a line break settles what the characters alone leave open", () => {
  expect(bounds("xa", "[x](http://a)", "a")).toEqual([0, [0, 1]]);
  expect(bounds("x\na", "[x](http://a)", "a").at(-1)).toBe(1);
});

test("an entity may be any character, and the page's own words take no source", () => {
  expect(bounds(`<😀${UNSPELLED}`, "&lt;&#x1F600;")).toEqual([0, 0, 0, 0]);
  expect(align("other", ["words"])).toBeUndefined();
});
