import { expect, test } from "vitest";
import { helpFor } from "./help.ts";
import { commands } from "./index.ts";

test.each([...commands.keys(), "hook"])("%s has a help of its own, and a line in the overview", (name) => {
  expect(helpFor(name)).toMatch(new RegExp(`^Usage: popask ${name}\\b`));
  expect(helpFor()).toContain(`\n  popask ${name} `);
});

test("a word that is no command gets the overview", () => {
  expect(helpFor("constructor")).toBe(helpFor());
});
