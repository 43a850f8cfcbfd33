import { expect, test } from "vitest";
import { approvalRequest } from "./approval.ts";
import { multipleChoice, singleChoice } from "./choice.ts";
import { unescaped } from "./double-escapes.ts";
import { formRequest } from "./form.ts";
import { readArguments } from "./read.ts";

const specOf = (rules, sent) => rules.submission(readArguments(rules, sent, { fromModel: true }).input).spec;

const question = "Which cache?";
const labels = ["Memory", "Redis"];
const options = labels.map((label) => ({ label }));
const described = labels.map((label) => ({ label, description: `Uses ${label}` }));

test.each([
  [
    "Claude Code",
    { questions: [{ question, header: "Cache", multiSelect: false, options: described }] },
    { options: described },
  ],
  ["Gemini CLI", { questions: [{ question, header: "Cache", type: "choice", options }] }, {}],
  ["opencode", { questions: [{ question, header: "Cache", options, custom: false }] }, { allow_other: false }],
  ["Codex", { questions: [{ id: "cache", header: "Cache", question, options, isOther: true }] }, { allow_other: true }],
  ["Cline", { question, options: JSON.stringify(labels) }, {}],
  ["Roo Code", { question, follow_up: labels.map((text) => ({ text, mode: null })) }, {}],
  [
    "Roo Code's XML",
    { question, follow_up: '<suggest>Memory</suggest>\n<suggest mode="code">\nRedis\n</suggest>' },
    {},
  ],
  [
    "VS Code",
    { questions: [{ header: "Cache", question, message: "Why", options, allowFreeformInput: true }] },
    { allow_other: true, description: "Why" },
  ],
  ["Cursor", { questions: [{ id: "c", prompt: question, options: labels.map((label) => ({ id: "x", label })) }] }, {}],
  ["Cursor's question alone", { prompt: question, options }, {}],
  [
    "choices beside the list",
    { questions: [question], follow_up: labels.map((text) => ({ text })), allowFreeformInput: false },
    { allow_other: false },
  ],
  ["an empty list in the question", { questions: [{ question, options: [] }], options }, {}],
  ["a list in a list", { question, options: [JSON.stringify(labels)] }, {}],
  ["a list as Python prints it", { question, options: ["['Memory', 'Redis']"] }, {}],
  ["a question as JSON text", { questions: [JSON.stringify({ question, follow_up: labels })] }, {}],
])("%s: both tools show the question and its choices", (_name, sent, more) => {
  expect(specOf(singleChoice, sent)).toMatchObject({ title: question, options, ...more });
  expect(specOf(formRequest, sent).questions).toMatchObject([{ question, type: "choice", options, ...more }]);
});

test("a yes_no question keeps its type with two labels, and is a choice with three", () => {
  const asked = (labels) => specOf(formRequest, { question, type: "yes_no", options: labels }).questions[0];
  expect(asked(["Delete it", "Keep it"])).toMatchObject({ type: "yes_no", options: [{ label: "Delete it" }, {}] });
  expect(asked(["Delete it", "Keep it", "Move it"]).type).toBe("choice");
});

test.each(["multiSelect", "multiple", "allow_multiple"])("%s asks for several picks", (flag) => {
  for (const sent of [
    { questions: [{ question, options, [flag]: true }] },
    { questions: [question], choices: labels, [flag]: true },
  ]) {
    expect(specOf(formRequest, sent).questions[0].type).toBe("multi_choice");
    expect(specOf(multipleChoice, sent).options).toEqual(options);
    expect(() => specOf(singleChoice, sent)).toThrow("ask_user_multiple");
  }
});

test("a yes or no question stays one", () => {
  const sent = { questions: [{ question, type: "yesno" }] };
  expect(specOf(singleChoice, sent).options).toEqual([{ label: "Yes" }, { label: "No" }]);
  expect(specOf(formRequest, { question, type: "yes_no", options: ["yes", "No"] }).questions[0].type).toBe("yes_no");
});

const approval = { title: "Go?", preview: "x" };

test.each([
  [formRequest, { questions: ["A?", "B?"], follow_up: labels }, "which question"],
  [formRequest, { questions: [{ question, options: ["Disk"] }], options }, "which question"],
  [formRequest, { questions: [{ question, candidates: labels }] }, "questions[0].candidates would not be shown"],
  [formRequest, { question, follow_up: "Memory or Redis" }, "follow_up would not be shown"],
  [formRequest, { questions: [question], quick_replies: labels }, "quick_replies would not be shown"],
  [formRequest, { questions: [{ question, option1: "Memory", option2: "Redis" }] }, "option1 would not be shown"],
  [singleChoice, { question, options: ["Disk"], follow_up: labels }, "options and follow_up hold different choices"],
  [singleChoice, { questions: [{ question, options }], options: ["Disk"] }, "different choices"],
  [approvalRequest, { ...approval, options }, "use ask_user"],
])("choices that have no place are refused (%#)", (rules, sent, message) => {
  expect(() => specOf(rules, sent)).toThrow(message);
});

test("an approval may name the buttons that it has anyway", () => {
  expect(specOf(approvalRequest, { ...approval, options: ["Approve", { label: "Reject" }] }).title).toBe("Go?");
});

test.each([
  [String.raw`\u4f60\u597d`, "你好"],
  [String.raw`\u662f`, "是"],
  [String.raw`Open the caf\u00e9 \ud83d\ude00?`, "Open the café 😀?"],
  [String.raw`first\n\nsecond`, "first\n\nsecond"],
  [String.raw`Pick \"one\":\r\n- a "b"\r\n- c`, 'Pick "one":\r\n- a "b"\r\n- c'],
])("%s was escaped twice", (text, plain) => {
  expect(unescaped(text)).toBe(plain);
});

test.each([
  String.raw`C:\new\users`,
  String.raw`Delete C:\n\new?`,
  String.raw`src\new\name.ts`,
  String.raw`\\server\n\notes\docs`,
  String.raw`Split on \n\n or "\n\n"?`,
  "Print `a\\n\\nb`?",
  String.raw`Replace \u00a0 in [\u4e00-\u9fff]?`,
  String.raw`\u00a0`,
  String.raw`safe\u202etxt.exe`,
  "Real\nbreak, and a\\n\\nb",
])("%s stays as it is", (text) => {
  expect(unescaped(text)).toBe(text);
});

test("only a model's prose is unescaped, and never what is to be approved", () => {
  const text = String.raw`a\n\nb`;
  const spec = specOf(approvalRequest, { title: text, preview: text, payload: { title: text } });
  expect(spec).toMatchObject({ title: "a\n\nb", preview: { body: text }, payload: { title: text } });
  expect(specOf(singleChoice, { options: [text] }).options).toEqual([{ label: "a\n\nb" }]);
  expect(readArguments(singleChoice, { options: [text] }).input.options).toEqual([{ label: text }]);
});

test("an initial value and a condition are unescaped with the label that they name", () => {
  const hello = String.raw`\u4f60\u597d`;
  const questions = [
    { id: "a", question, options: [hello, "b"], initial: hello },
    { question: "Why?", when: { a: hello } },
  ];
  expect(specOf(formRequest, { questions }).questions).toMatchObject([{ initial: "你好" }, { when: { a: ["你好"] } }]);
});
