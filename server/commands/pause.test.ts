import { expect, test } from "vitest";
import { readDuration } from "./pause.ts";

test.each([
  ["30m", 1_800_000],
  ["1.5h", 5_400_000],
  ["1h 30m", 5_400_000],
])("%s is %i ms", (text, span) => expect(readDuration(text)).toBe(span));

test.each(["30", "0m", "2h later", "soon", "9999d"])("%s is refused", (text) => {
  expect(() => readDuration(text)).toThrow("like 30m");
});
