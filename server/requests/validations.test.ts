import { expect, test } from "vitest";
import { MINUTE } from "../protocol/limits.ts";
import { testWorld } from "./test-world.js";

const spec = {
  kind: "form",
  validated: true,
  questions: [{ id: "name", question: "Name", type: "text", required: true }],
};
const answer = { values: ["my app"], confirm: false, today: "2027-01-15" };

function asked() {
  const world = testWorld({ isAlive: () => true });
  const script = world.connect("script", { role: "script" });
  const heard = [];
  script.asker.validate = (validation) => heard.push(validation);
  const reply = (objections) => world.services.validations.receive(heard.at(-1).submission, objections);
  return { world, script, heard, reply, call: script.ask(spec) };
}

test("an answer stands only once its script has nothing against it", async () => {
  const { world, heard, reply, call } = asked();
  const objections = [{ question: "name", message: "No spaces" }];
  const refused = world.answer(call.id, answer);
  expect(heard[0].values).toEqual({ name: "my app" });
  reply(objections);
  expect(await refused).toEqual(objections);
  expect(call.replied).toBeUndefined();

  const accepted = world.answer(call.id, answer);
  reply([]);
  expect(await accepted).toBe(true);
  expect(call.replied.result.status).toBe("answered");
});

test.each([
  ["is stuck", ({ world }) => world.clock.advance(MINUTE), "did not finish checking"],
  ["dies", ({ script }) => script.leave(), "ended while it was checking"],
])("when the script %s, the page hears why and nothing is answered", async (_name, happen, words) => {
  const state = asked();
  const sent = state.world.answer(state.call.id, answer);
  happen(state);
  await expect(sent).rejects.toThrow(words);
  state.reply([]);
  expect(state.world.store.read(state.call.id).outcome).toBeUndefined();
});

test("a script that is back after the page is still asked", async () => {
  const { world, script, reply, call } = asked();
  world.restart();
  const sent = world.answer(call.id, answer);
  script.wait(call.id);
  reply([]);
  expect(await sent).toBe(true);
});

test("Skip needs no check", () => {
  const { world, heard, call } = asked();
  expect(world.answer(call.id, { skip: true })).toBe(true);
  expect(heard).toEqual([]);
});
