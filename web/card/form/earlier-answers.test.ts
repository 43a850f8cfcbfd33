import { expect, test } from "vitest";
import { completeQuestions } from "../../../server/protocol/kinds/questions.ts";
import { startingEntries } from "./earlier-answers.ts";
import { readAll } from "./entries.ts";

/** The values that a follow-up form starts with. */
function filled(earlier, values, next, confirm = false) {
  const [before, questions] = [earlier, next].map((asked) => completeQuestions(asked, new Date()));
  const round = { spec: { kind: "form", questions: before }, outcome: { answer: { values, confirm } } };
  return readAll(questions, startingEntries(questions, [round]), "2027-01-13").map(({ value }) => value);
}

const host = (more) => ({ question: "Host name?", ...more });
const [staging, prod] = [host({ id: "staging_host" }), host({ id: "prod_host" })];
const database = (labels, more) => ({ question: "Database?", options: labels.map((label) => ({ label })), ...more });

test("an id wins over wording", () => {
  expect(filled([staging, prod], ["a", "b"], [prod, staging])).toEqual(["b", "a"]);
  expect(filled([staging], ["a"], [staging, prod, host()])).toEqual(["a", "", ""]);
  expect(filled([staging], ["a"], [prod])).toEqual([""]);
});

test("without ids, headers and then order tell the same words apart", () => {
  const [one, two] = [host({ header: "One" }), host({ header: "Two" })];
  expect(filled([one, two], ["a", "b"], [two, one])).toEqual(["b", "a"]);
  expect(filled([host(), host()], ["a", "b"], [host(), host()])).toEqual(["a", "b"]);
  expect(filled([host(), host()], ["a", "b"], [host()])).toEqual([""]);
});

test("a confirmed assumption is filled in, and a skipped one is not", () => {
  const retries = { question: "Retries?", type: "number" };
  const assumed = [
    database(["MySQL", "Postgres"], { assumption: "Postgres" }),
    { ...retries, assumption: "3 retries" },
  ];
  const next = [database(["Postgres", "MySQL"]), retries];
  expect(filled(assumed, [null, null], next, true)).toEqual([{ indices: [0] }, 3]);
  expect(filled(assumed, [null, null], next, false)).toEqual([{ indices: [] }, ""]);
});

test("an Other that has become an option is picked as that option", () => {
  const earlier = [[database(["MySQL"])], [{ indices: [], other: "redis" }]];
  expect(filled(...earlier, [database(["MySQL", "Redis"])])).toEqual([{ indices: [1] }]);
  expect(filled(...earlier, [database(["MySQL"])])).toEqual([{ indices: [], other: "redis" }]);
});

const steps = (labels, initial) => database(labels, { type: "multi_choice", required: false, initial });

test("an initial that the person took out stays out", () => {
  const asked = steps(["Delete old data", "Back up"], ["Delete old data"]);
  expect(filled([asked], [{ indices: [] }], [asked])).toEqual([{ indices: [] }]);
  const next = steps(["Delete old data", "Log"], ["Delete old data", "Log"]);
  expect(filled([asked], [{ indices: [1] }], [next])).toEqual([{ indices: [1] }]);
  const note = host({ required: false, initial: "localhost" });
  expect(filled([note], [""], [note])).toEqual([""]);
});

test("an earlier answer that no longer fits gives way to the initial", () => {
  const next = database(["SQLite", "Redis"], { initial: "Redis" });
  expect(filled([database(["MySQL"])], [{ indices: [0] }], [next])).toEqual([{ indices: [1] }]);
  expect(filled([host()], ["a"], [host({ type: "number", initial: 3 })])).toEqual([3]);
  expect(filled([host({ type: "number" })], [50], [host({ type: "number", max: 9, initial: 3 })])).toEqual([3]);
});

test.each([
  [" sk-1 2\t", "sk-1 2"],
  [" -----BEGIN\n body\nEND-----\n ", "-----BEGIN\n body\nEND-----\n"],
])("the secret %j is sent as %j", (text, sent) => {
  expect(readAll([host({ id: "key", type: "secret" })], [{ text }], "2027-01-13")).toEqual([{ value: sent }]);
});
