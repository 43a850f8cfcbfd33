import fc from "fast-check";
import { expect, test } from "vitest";
import { boundedLines } from "./bounded-lines.ts";

test("however the input is cut, short lines pass whole and a long one gives its own id", () => {
  const message = fc.record({ params: fc.record({ id: fc.nat(), more: fc.jsonValue() }), id: fc.string() });
  const property = fc.property(fc.array(message), fc.integer({ min: 1, max: 90 }), (messages, cut) => {
    const lines = messages.map((each) => `${JSON.stringify(each)}\n`);
    const isShort = (line) => Buffer.byteLength(line) <= 60;
    const refused = [];
    const stream = boundedLines(60, ({ id }) => refused.push(id));
    const bytes = Buffer.from(lines.join(""));
    const passed = [];
    for (let at = 0; at < bytes.length; at += cut) {
      stream.write(bytes.subarray(at, at + cut));
      for (let line = stream.read(); line; line = stream.read()) passed.push(String(line));
    }
    expect(passed).toEqual(lines.filter(isShort));
    expect(refused).toEqual(messages.filter((_, index) => !isShort(lines[index])).map(({ id }) => id));
  });
  fc.assert(property, { numRuns: 300 });
});
