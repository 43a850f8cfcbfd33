import fc from "fast-check";
import { expect, test } from "vitest";
import { enabledTools } from "../../mcp/tools/index.ts";
import { InputError } from "../../protocol/errors.ts";
import { readArguments } from "./read.ts";

const tools = Object.fromEntries(enabledTools().map((tool) => [tool.name, tool]));
const read = (name, sent) => readArguments(tools[name], sent).input;

const KEYS =
  "options questions question label title preview body format editable type min id summary payload arguments __proto__ constructor";

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.jsonValue({ maxDepth: 1 }),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom(...KEYS.split(" ")), tie("value"), { maxKeys: 4 }),
    tie("value").map((inner) => JSON.stringify(inner)),
  ),
}));

test("no JSON value does worse than be refused", () => {
  const property = fc.property(fc.constantFrom(...Object.keys(tools)), value, (name, sent) => {
    try {
      expect(read(name, JSON.parse(JSON.stringify(sent)))).toBeTypeOf("object");
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { numRuns: 5000 });
});

test("every tool's example is a valid call", () => {
  for (const { name, example } of Object.values(tools)) expect(read(name, example)).toMatchObject(example);
});

test("a payload is never repaired, and one nested without end is refused", () => {
  const approval = { title: "t", preview: "p" };
  for (const payload of [null, "", '{"a":1}', { n: "1", e: null }]) {
    expect(read("request_approval", { ...approval, payload }).payload).toEqual(payload);
  }
  const payload = JSON.parse("[".repeat(5000) + "]".repeat(5000));
  expect(() => read("request_approval", { ...approval, payload })).toThrow("nested more than 100 deep");
});

test("JSON to be approved stays text, and a question beside a title is kept", () => {
  expect(read("request_approval", { title: "t", preview: '{"body":"x"}' }).preview).toEqual({
    format: "text",
    body: '{"body":"x"}',
  });
  expect(read("ask_user", { title: "Tests", question: "Which?", options: ["a"] })).toMatchObject({
    title: "Tests",
    description: "Which?",
  });
});
