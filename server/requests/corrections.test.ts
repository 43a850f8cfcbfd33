import { expect, test } from "vitest";
import { choiceSpec, testWorld } from "./test-world.js";

const correct = (world, id, index, submission = `c${index}`) =>
  world.services.people.correct({ id, submission, answer: { indices: [index] }, comments: "", files: [] });

function answered(world, agent, spec = choiceSpec()) {
  const { id } = agent.ask(spec, { blocks: false });
  world.answer(id, { indices: [0] });
  return id;
}

test("an uncollected answer reaches the next agent together with its correction, once", () => {
  const world = testWorld();
  const gone = world.connect("gone");
  const id = answered(world, gone);
  gone.leave();
  correct(world, id, 1);
  correct(world, id, 1);
  world.restart();
  expect(world.connect("stranger", { project: "/other" }).list().replied.result.updates).toEqual([]);
  expect(world.connect("next").wait(id).replied.result).toMatchObject({
    selection: "A",
    note: expect.stringMatching(/corrected.*: B$/),
    updates: [{ kind: "message", corrects: id }],
  });
});

test("a correction wakes a stopped session", () => {
  const world = testWorld();
  const session = world.session();
  const { id, call } = session.prompt(choiceSpec());
  world.answer(id, { indices: [0] });
  world.confirm(call);
  const hook = session.stop();
  expect(hook.replied).toBeUndefined();
  correct(world, id, 2);
  expect(hook.replied.result.id).toBe("c2");
});

test("a correction must change something, and cannot be taken back", () => {
  const world = testWorld();
  const id = answered(world, world.connect());
  expect(() => correct(world, id, 0)).toThrow("as it stands");
  correct(world, id, 1);
  expect(() => world.services.people.takeBack({ agent: "agent", id: "c1" })).toThrow("Correct the answer again");
});

test("an open request and a script's answer cannot be corrected", () => {
  const world = testWorld();
  const open = world.connect().ask().id;
  const ofScript = answered(world, world.connect("script", { role: "script" }), choiceSpec("Other?"));
  for (const id of [open, ofScript]) expect(() => correct(world, id, 1), id).toThrow("cannot be corrected");
});
