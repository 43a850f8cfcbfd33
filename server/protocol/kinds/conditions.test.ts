import { expect, test } from "vitest";
import { formRequest } from "../../asker/arguments/form.ts";
import { readArguments } from "../../asker/arguments/read.ts";
import { form, sentValues } from "./form.ts";
import { parseSpec } from "./index.ts";

const specOf = (...questions) =>
  parseSpec(formRequest.submission(readArguments(formRequest, { questions }).input).spec);

const framework = { id: "framework", question: "Framework", options: ["Vue", "React", "None"] };
const variant = {
  id: "variant",
  question: "Variant",
  options: [
    { label: "Nuxt", when: { framework: "vue" } },
    { label: "TypeScript", when: '{"framework": ["Vue", "React"]}' },
  ],
};
const compiler = { id: "compiler", question: "Compiler?", type: "yes_no", when: { framework: "React" } };
const level = { id: "level", question: "Level", type: "number", when: { compiler: "yes" } };
const spec = specOf(framework, variant, compiler, level);

const pick = (...indices) => ({ indices });
const decide = (values, asked = spec) =>
  form.decide(asked, { values, confirm: false, today: "2027-01-15" }, { now: Date.UTC(2027, 0, 15) });
const answersTo = (values) => form.fields({ spec }, decide(values)).answers.map(({ id, value }) => [id, value]);

test("a hidden question needs no answer and is left out, as is one whose options are all hidden", () => {
  expect(answersTo([pick(2), null, null, null])).toEqual([["framework", "None"]]);
  expect(answersTo([pick(0), pick(0), null, null]).flat()).toEqual(["framework", "Vue", "variant", "Nuxt"]);
  expect(answersTo([pick(1), pick(1), true, 3]).at(-1)).toEqual(["level", 3]);
  expect(form.answerText(spec, decide([pick(2), null, null, null]).answer)).toBe("Framework → None");
});

test("the hub refuses what the card could not have shown", () => {
  expect(() => decide([pick(1), pick(0), false, null])).toThrow("Variant: That option was not offered.");
  expect(() => decide([pick(0), pick(0), true, null])).toThrow("Compiler?: This is not asked");
  expect(() => decide([pick(1), pick(1), true, null])).toThrow("Level: This needs an answer.");
  const backwards = { ...spec, questions: spec.questions.toReversed() };
  expect(() => parseSpec(backwards)).toThrow('questions[0].when names "compiler", which does not come earlier');
});

const confirm = (values, asked) =>
  form.decide(asked, { values, confirm: true, today: "2027-01-15" }, { now: Date.UTC(2027, 0, 15) });

test.each([
  [{ options: ["Postgres", "MySQL"], assumption: "Postgres" }, "Postgres"],
  [{ options: ["Postgres", "MySQL"], assumption: "Use Postgres, since it is installed" }, "Postgres"],
  [{ type: "multi_choice", options: ["Auth", "CI"], assumption: "Auth and CI" }, "CI"],
  [{ type: "yes_no", assumption: "Yes" }, true],
  [{ type: "number", assumption: "3 replicas" }, 3],
  [{ type: "date", assumption: "1 March 2027" }, "2027-03-01"],
  [{ type: "text", assumption: "`main`" }, "main"],
])("the standing assumption of %j shows a question that depends on %j", (first, wanted) => {
  const asked = specOf({ id: "first", question: "First", ...first }, { question: "Next", when: { first: wanted } });
  expect(() => confirm([null, null], asked)).toThrow("Next: This needs an answer.");
  const { answers } = form.fields({ spec: asked }, confirm([null, "x"], asked));
  expect(answers).toMatchObject([{ confirmed: true }, { value: "x" }]);
});

test.each([
  ["is overturned", "React", pick(0)],
  ["rules the option out", "Anything but React", null],
])("an assumption that %s shows nothing", (_name, assumption, value) => {
  expect(confirm([value, null], specOf({ ...framework, assumption }, compiler)).status).toBe("answered");
});

test("an order holds against an assumed date on either side", () => {
  const start = { id: "start", question: "Start", type: "date", assumption: "2027-03-01" };
  const asked = specOf(start, { question: "End", type: "date", after: "start", assumption: "2027-03-10" });
  expect(() => confirm([null, "2027-02-01"], asked)).toThrow("End: Must be after “Start”.");
  expect(() => confirm(["2027-04-01", null], asked)).toThrow("End: Must be after “Start”.");
  expect(confirm([null, "2027-03-02"], asked).status).toBe("answered");
});

test("a script checks a confirmed assumption and a list with no ticks, but no other blank", () => {
  const asked = specOf(
    { ...framework, assumption: "Vue" },
    { id: "list", question: "List", type: "multi_choice", options: ["a"], required: false },
    { id: "text", question: "Text", required: false },
    { id: "hidden", question: "Hidden", type: "multi_choice", options: ["a"], when: { list: "a" } },
  );
  const answer = { values: [null, pick(), "", null], today: "2027-01-15" };
  expect(sentValues(asked, { ...answer, confirm: true })).toEqual({ framework: "Vue", list: [] });
  expect(sentValues(asked, { ...answer, confirm: false })).toEqual({ list: [] });
});

test.each([
  [[compiler, framework], 'questions[0].when names "framework", which does not come earlier.'],
  [[{ ...framework, when: { framework: "Vue" } }], 'names "framework", which does not come earlier.'],
  [[framework, { ...compiler, when: { framwork: "Vue" } }], '"framwork", which is not the id of a question.'],
  [[variant], 'questions[0].options[0].when names "framework"'],
  [[framework, { ...compiler, when: { framework: "Svelte" } }], '"Svelte" is not one of "Vue", "React", "None"'],
  [[framework, { ...compiler, when: { framework: [] } }], "when.framework needs at least one value"],
  [[framework, { ...compiler, when: "React" }], "questions[1].when must be an object"],
  [[{ id: "framework", question: "Key", secret: true }, compiler], "which is a secret"],
  [[{ ...framework, initial: "Svelte" }], 'questions[0].initial: "Svelte" is not one of'],
  [[{ question: "Port", type: "number", max: 10, initial: 11 }], "initial: 11 could not be sent. Enter at most 10."],
  [[{ question: "Key", type: "password", initial: "x" }], "initial has no use with type secret"],
  [[{ question: "Key", type: "secret", assumption: "x" }], "assumption has no use with type secret"],
])("a question that cannot work is refused by name: %#", (questions, words) => {
  expect(() => specOf(...questions)).toThrow(words);
});

test("an initial value takes the form of an answer", () => {
  const { questions } = specOf(
    { ...framework, initial: "react" },
    { question: "Extras", type: "multi_choice", options: ["A", "B"], initial: '["B"]' },
    { question: "Port", type: "number", initial: "0" },
    { question: "Public?", type: "yes_no", initial: false },
    { question: "Branch", min: 8, initial: "feat/" },
    { question: "Notes", initial: null, when: null },
  );
  expect(questions.map(({ initial }) => initial)).toEqual(["React", ["B"], 0, false, "feat/", undefined]);
});
