import { expect, test } from "vitest";
import { form } from "./form.ts";
import { moveDraft, parseSpec } from "./index.ts";
import { completeQuestions } from "./questions.ts";

const labelled = (...labels) => labels.map((label) => ({ label }));

function answered(questions, values) {
  const spec = { kind: "form", questions: completeQuestions(questions, new Date()) };
  const answer = { values, confirm: false, today: "2027-01-13" };
  return { ...form.fields({ spec }, { status: "answered", answer }), text: form.answerText(spec, answer) };
}

const databases = { options: labelled("Postgres", "MySQL") };
const features = { type: "multi_choice", options: labelled("Auth", "CI", "Docs") };

test.each([
  [{ type: "number", assumption: "3 retries" }, 3, undefined],
  [{ type: "number", assumption: "$1,500" }, 1500, undefined],
  [{ type: "number", assumption: "3 retries" }, 30, "departs"],
  [{ type: "number", assumption: "3k" }, 3, "Compare"],
  [{ type: "text", assumption: "3 retries" }, "3", undefined],
  [{ type: "text", assumption: "`main`" }, "main", undefined],
  [{ type: "yes_no", assumption: "true" }, true, undefined],
  [{ type: "yes_no", assumption: "No, keep it" }, false, undefined],
  [{ type: "yes_no", assumption: "true" }, false, "departs"],
  [{ type: "yes_no", assumption: "no downtime is needed" }, true, "Compare"],
  [{ type: "yes_no", assumption: "Keep it", options: labelled("Delete it", "Keep it") }, false, undefined],
  [{ type: "date", assumption: "2027-03-01 (a Monday)" }, "2027-03-01", undefined],
  [{ type: "date", assumption: "1 March 2027" }, "2027-03-01", undefined],
  [{ type: "date", assumption: "2027-03-01" }, "2027-03-02", "departs"],
  [{ ...features, assumption: "Docs and Auth" }, { indices: [0, 2] }, undefined],
  [{ ...features, assumption: "Docs and Auth" }, { indices: [0] }, "departs"],
  [{ ...features, assumption: "Add Docs and Auth (as before)" }, { indices: [0, 2] }, undefined],
  [{ ...databases, assumption: "Use Postgres, since it is installed." }, { indices: [0] }, undefined],
  [{ ...databases, assumption: "Use Postgres" }, { indices: [1] }, "departs"],
  [{ ...databases, assumption: "Anything but Postgres" }, { indices: [0] }, "Compare"],
  [{ ...databases, assumption: "Move from MySQL to Postgres" }, { indices: [1] }, "Compare"],
  [{ type: "text", assumption: "main (the default)" }, "main", "Compare"],
  [{ type: "text", assumption: "src/API" }, "src/api", "departs"],
  [{ type: "text", assumption: "the src/API folder" }, "src/api", "departs"],
  [{ type: "text", assumption: ".." }, ".", "departs"],
  [{ ...databases, assumption: "db/Main" }, { indices: [], other: "db/main" }, "departs"],
  [{ ...databases, assumption: "postgres" }, { indices: [0] }, undefined],
  [{ options: [{ label: "EU", value: "eu-west-1" }], assumption: "EU" }, { indices: [0] }, undefined],
  [{ type: "date", assumption: "tomorrow" }, "2027-01-14", undefined],
  [{ type: "text", assumption: "main-v2" }, "main", "departs"],
])("against %j, the answer %j is noted as %s", (question, value, word) => {
  const { note } = answered([{ question: "?", ...question }], [value]);
  expect(note).toEqual(word && expect.stringContaining(word));
});

test.each([
  [["Delete it", "Keep it"], true, "Delete it"],
  [["Delete it", "Keep it"], false, "Keep it"],
  [["No, keep it", "Yes, delete it"], true, "Yes, delete it"],
  [["No thanks", "Yes please"], false, "No thanks"],
  [["Don't delete", "Delete"], true, "Delete"],
  [["Cancel", "Go ahead"], false, "Cancel"],
  [["Cancel the order", "Keep it"], true, "Cancel the order"],
  [["No-op it", "Keep it"], true, "No-op it"],
  [["One", "Two", "Three"], true, undefined],
])("a yes/no question with the options %j answered %s has the label %s", (labels, value, label) => {
  const { answers } = answered([{ question: "?", type: "yes_no", options: labelled(...labels) }], [value]);
  expect(answers).toEqual([{ id: "q1", question: "?", value, label }]);
});

test("answers to questions with the same words are told apart", () => {
  const questions = [
    { id: "staging", question: "Host name?", header: "Staging" },
    { id: "prod", question: "Host name?" },
  ];
  expect(answered(questions, ["a", "b"]).text).toBe("Staging: Host name? → a\nprod: Host name? → b");
});

test("on a replacing choice, picks follow their labels and Other keeps its text", () => {
  const choice = (labels, more) => parseSpec({ kind: "choice", multiple: true, options: labelled(...labels), ...more });
  const draft = { comments: "c", files: [], value: { picked: [0, 1, -1], otherText: "Redis" } };
  const moved = (to) => moveDraft(draft, choice(["A", "B"], { allow_other: true }), to).value;
  expect(moved(choice(["C", "A"], { allow_other: true }))).toEqual({ picked: [1, -1], otherText: "Redis" });
  expect(moved(choice(["A", "B"], { multiple: false }))).toEqual({ picked: [], otherText: "Redis" });
});

test("after an Explain, a form that asks everything again replaces the card and takes its draft", () => {
  const formOf = (...questions) => ({
    kind: "form",
    title: "Setup",
    questions: completeQuestions(questions, new Date()),
  });
  const database = (...labels) => ({ question: "Database?", options: labelled(...labels) });
  const earlier = formOf({ question: "Name?" }, database("Postgres", "MySQL"));
  const next = formOf(database("SQLite", "Postgres"), { question: "Port?" }, { question: "Name?" });
  expect(form.replaces(next, earlier, true)).toEqual({ keepThread: false });
  expect(form.replaces(next, earlier, false)).toBeUndefined();
  expect(form.replaces(formOf(database("SQLite")), earlier, true)).toBeUndefined();
  const value = [{ text: "shop" }, { picks: { picked: [0], otherText: "Redis" } }];
  expect(form.moveDraft(value, earlier, next)).toEqual([
    { picks: { picked: [1], otherText: "Redis" } },
    null,
    { text: "shop" },
  ]);
});
