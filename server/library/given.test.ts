import { expect, test, vi } from "vitest";
import { askConfirm, askForm, askText, askUser, askUserMultiple } from "../index.ts";
import { parseSpec } from "../protocol/kinds/index.ts";
import { ask } from "./ask.ts";

vi.mock("./ask.ts", () => ({ ask: vi.fn(), askFromScript: vi.fn() }));

const questions = [
  { id: "name", question: "Name", validate: async (name) => (/\s/.test(name) ? "No spaces" : undefined) },
  { id: "framework", question: "Framework", options: [{ label: "Vue", value: "vue" }, { value: "react" }] },
  {
    id: "variant",
    question: "Variant",
    initial: "vue-ts",
    options: [
      { label: "TypeScript", value: "vue-ts", when: { framework: "vue" } },
      { label: "TypeScript", value: "react-ts", when: { framework: "react" } },
    ],
  },
  { id: "compiler", question: "Compiler?", type: "yes_no", when: { framework: "react" } },
  { id: "port", question: "Port", type: "number", min: 1, when: { variant: ["vue-ts", "react-ts"] } },
  { id: "extras", question: "Extras", type: "multi_choice", options: ["a", "b"], required: false },
];

const flags = { name: "app", framework: "Vue", variant: "typescript", compiler: "yes", port: "80", extras: "b,a" };

/** The form that is left to ask, and its check. */
async function leftAfter(given) {
  ask.mockResolvedValueOnce({ status: "skipped" });
  await askForm({ questions }, { given });
  const [{ spec }, { check }] = ask.mock.lastCall;
  return { open: parseSpec(spec).questions, check };
}

test("with every answer given nothing is asked, and flags are read as their questions' types", async () => {
  ask.mockClear();
  const { status, values } = await askForm({ questions }, { given: { ...flags, help: true } });
  expect(status).toBe("answered");
  expect(values).toEqual({ name: "app", framework: "vue", variant: "vue-ts", port: 80, extras: ["a", "b"] });
  expect((await askForm({ questions }, { given: { ...flags, extras: "" } })).values.extras).toEqual([]);
  expect((await askConfirm("Go?", { given: false })).value).toBe(false);
  expect((await askText({ id: "name", question: "Name" }, { given: flags })).value).toBe("app");
  const options = [{ label: "Node 22", value: 22 }, "Bun"];
  expect(await askUser({ options }, { given: "22" })).toMatchObject({ selection: "Node 22", value: 22, index: 0 });
  expect((await askUserMultiple({ options, allow_other: true }, { given: ["Bun", "Deno"] })).values).toEqual([
    "Bun",
    "Deno",
  ]);
  expect(ask).not.toHaveBeenCalled();
});

test.each([
  [{ name: "my app" }, "name: No spaces"],
  [{ name: "" }, "name: This needs an answer."],
  [{ framework: "svelte" }, 'framework: "svelte" is not one of "vue", "react".'],
  [{ framework: "vue", variant: "react-ts" }, 'variant: "react-ts" is not one of "vue-ts".'],
  [{ port: "eighty" }, 'port: "eighty" is not a number.'],
  [{ port: "12345678901234567890" }, 'port: "12345678901234567890" has more digits than a number holds exactly.'],
  [{ port: 0 }, "port: Enter at least 1."],
])("a given answer is checked: %j", async (given, message) => {
  await expect(askForm({ questions }, { given })).rejects.toMatchObject({ code: "bad_input", message });
});

test("a given answer settles the questions and options that depend on it", async () => {
  const { open } = await leftAfter({ framework: "react", name: undefined });
  expect(open.map(({ id }) => id)).toEqual(["name", "variant", "compiler", "port", "extras"]);
  expect(open[1]).toMatchObject({ options: [{ value: "react-ts", when: undefined }], initial: undefined });
  expect(open[3].when).toEqual({ variant: ["react-ts"] });
  expect((await leftAfter({ framework: "vue" })).open.map(({ id }) => id)).not.toContain("compiler");
});

test("an answer that does not go with a given one is refused at its own field", async () => {
  const { check } = await leftAfter({ variant: "react-ts" });
  expect(await check("framework", { framework: "vue" })).toContain("does not go with the given variant");
  expect(await check("framework", { framework: "react" })).toBeUndefined();
});

test("a question is not asked where the given answer that it depends on does not count", async () => {
  const chain = [
    { id: "os", question: "System", options: ["linux", "mac", "windows"] },
    { id: "docker", question: "Docker?", type: "yes_no", when: { os: "linux" } },
    { id: "image", question: "Image", when: { os: ["linux", "mac"], docker: true } },
    { id: "never", question: "Never", when: { docker: true, os: "mac" } },
  ];
  ask.mockResolvedValueOnce({ status: "skipped" });
  await askForm({ questions: chain }, { given: { docker: true } });
  expect(ask.mock.lastCall[0].spec.questions.map(({ id, when }) => [id, when])).toEqual([
    ["os", undefined],
    ["image", { os: ["linux"] }],
  ]);
});

test("a confirmed assumption is among the values, unless its words are no value of that type", async () => {
  const assumed = [
    { id: "region", question: "Region", options: [{ label: "EU", value: "eu" }, "US"], assumption: "EU" },
    { id: "extras", question: "Extras", type: "multi_choice", options: ["Auth", "CI"], assumption: "Auth and CI" },
    { id: "retries", question: "Retries", type: "number", assumption: "3 retries" },
    { id: "public", question: "Public?", type: "yes_no", assumption: "No" },
    { id: "checks", question: "Checks", type: "multi_choice", options: ["Lint", "Types"], assumption: "The usual" },
    { id: "day", question: "Day", type: "date", assumption: "After the launch" },
  ];
  ask.mockResolvedValueOnce({ status: "answered", answers: assumed.map(({ id }) => ({ id, confirmed: true })) });
  const { values } = await askForm({ questions: assumed });
  expect(values).toEqual({ region: "eu", extras: ["Auth", "CI"], retries: 3, public: false });
});

test("a question that depends on a confirmed assumption is among the values", async () => {
  const db = { id: "db", question: "Database", options: ["Postgres", "MySQL"], assumption: "Postgres" };
  const form = { questions: [db, { id: "schema", question: "Schema", when: { db: "Postgres" } }] };
  ask.mockResolvedValueOnce({ status: "answered", answers: [{ id: "db", confirmed: true }] });
  expect((await askForm(form, { given: { schema: "app" } })).values).toEqual({ db: "Postgres", schema: "app" });
  expect((await askForm(form, { given: { db: "", schema: "app" } })).values).toEqual({});
});

test("validate runs on a given list with no ticks", async () => {
  const validate = () => "Refused";
  const list = { id: "list", question: "List", type: "multi_choice", options: ["a"], required: false, validate };
  for (const none of ["", []]) {
    await expect(askForm({ questions: [list] }, { given: { list: none } })).rejects.toThrow("list: Refused");
  }
});

test("a validator refuses with false, and accepts with true", async () => {
  const question = { question: "Name", validate: (name) => name.length > 3 };
  await expect(askText(question, { given: "x" })).rejects.toThrow("not accepted");
  expect((await askText(question, { given: "shop" })).value).toBe("shop");
});

test.each([askUser, askUserMultiple, askForm])("a validator that would never run is refused (%#)", async (asks) => {
  await expect(asks({ options: ["a"], questions, validate: () => "No" })).rejects.toThrow(/^validate .* askForm/);
});

test.each([askUser, askUserMultiple, askText])(
  "a given null is no answer, so the person is asked (%#)",
  async (asks) => {
    ask.mockResolvedValueOnce({ status: "skipped" });
    expect((await asks({ title: "Which?", options: ["a"] }, { given: null })).status).toBe("skipped");
  },
);

test("useInitial takes initial answers after given ones, and leaves out optional questions", async () => {
  const form = [
    { id: "name", question: "Name", initial: "app" },
    { id: "port", question: "Port", type: "number", initial: 0 },
    { id: "public", question: "Public?", type: "yes_no", initial: false },
    { id: "note", question: "Note", required: false },
    { id: "extras", question: "Extras", type: "multi_choice", options: ["a", "b"], required: false },
    { id: "checks", question: "Checks", type: "multi_choice", options: ["a", "b"], initial: ["b"] },
  ];
  const { values } = await askForm({ questions: form }, { given: { name: "shop" }, useInitial: true });
  expect(values).toEqual({ name: "shop", port: 0, public: false, extras: [], checks: ["b"] });
  expect((await askUser({ options: ["a", "b"], initial: "b" }, { useInitial: true })).value).toBe("b");
  expect((await askUserMultiple({ options: ["a", "b"], min_selections: 0 }, { useInitial: true })).values).toEqual([]);
});

test("useInitial still asks a required question with no initial, or with one that is hidden", async () => {
  ask.mockResolvedValueOnce({ status: "skipped" });
  await askForm({ questions }, { given: { framework: "react" }, useInitial: true });
  expect(ask.mock.lastCall[0].spec.questions.map(({ id }) => id)).toEqual(["name", "variant", "compiler", "port"]);
  ask.mockResolvedValueOnce({ status: "skipped" });
  expect((await askUser({ options: ["a", "b"] }, { useInitial: true })).status).toBe("skipped");
});
