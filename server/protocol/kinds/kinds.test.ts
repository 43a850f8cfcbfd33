import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { asTyped } from "../review/line-ends.ts";
import { approval } from "./approval.ts";
import { feedbackArguments } from "./feedback.ts";
import { completeQuestions } from "./questions.ts";

const edit = (original, body) =>
  approval.decide({ editable: true, preview: { format: "text", body: original } }, { approve: true, body }, {}).answer;

const text = fc
  .array(fc.constantFrom("a", "b", " ", "\n", "\n", "\r\n", "\r", "--- x", "@@", "\\", "é"), { maxLength: 30 })
  .map((parts) => parts.join(""))
  .filter((joined) => joined.trim() !== "");

test("the diff applied to the original gives the approved text, which is the text that was typed", () => {
  const property = fc.property(text, text.map(asTyped), (original, typed) => {
    const { body, diff } = edit(original, typed) ?? { body: original };
    expect(asTyped(body)).toBe(typed);
    if (diff) expect(applyPatch(original, diff, { autoConvertLineEndings: false })).toBe(body);
  });
  fc.assert(property, { numRuns: 3000 });
});

test("opening the editor on mixed line ends is no edit", () => {
  expect(edit("a\r\nb\nc\rd", "a\nb\nc\nd")).toBeUndefined();
});

test("a rewrite too large to compare still gives a diff that applies", () => {
  const lines = (word) => Array.from({ length: 1500 }, (_, index) => `${word} ${index}`).join("\n");
  expect(applyPatch(lines("old"), edit(lines("old"), `${lines("new")}\n`).diff)).toBe(`${lines("new")}\n`);
});

const date = (id, more) => ({ id, question: id, type: "date", ...more });

test.each([
  [[{ question: "n", type: "number", min: 5, max: 1 }], "questions[0].min is above max"],
  [[date("a", { min: "tomorrow", max: "2020-01-01" })], "min is above max"],
  [[date("a", { min: "2027-02-30" })], "min must be YYYY-MM-DD"],
  [[date("a", { after: "z" })], 'after names no question: "z"'],
  [[date("a", { after: "b" }), date("b", { after: "a" })], "cycle"],
  [
    [date("a", { min: "2027-05-01" }), date("b", { after: "a", max: "2027-05-01" })],
    "questions[1].max leaves no value",
  ],
  [[{ question: "x" }, { question: "y", id: "q1" }], 'questions[1].id repeats "q1"'],
  [[{ question: "x", type: "choice" }], "options is required"],
  [[{ question: "x", type: "multi_choice", options: [{ label: "a" }], min: 3 }], "above the number of options"],
  [[{ question: "x", waits_for_answer: "no_default" }], "assumption is required"],
])("a form that nobody could satisfy is refused: %j", (questions, words) => {
  expect(() => completeQuestions(questions, new Date(2027, 0, 15))).toThrow(words);
});

test("a placeholder is no summary, but a short one is", () => {
  const accepts = (summary) => feedbackArguments.safeParse({ summary }).success;
  expect(
    ["", " ", "...", "Done.", "**All done!** ✅", "Task completed.", "我已完成了您请求的任务。"].filter(accepts),
  ).toEqual([]);
  expect(["Done: 3 tests fixed.", "Fixed it", "已修复登录页面"].every(accepts)).toBe(true);
});
