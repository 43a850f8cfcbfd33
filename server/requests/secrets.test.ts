import { expect, test, vi } from "vitest";
import { HOUR, SECOND } from "../protocol/limits.ts";
import { testWorld } from "./test-world.js";

const spec = { kind: "form", questions: [{ id: "key", question: "API key", type: "secret", required: true }] };
const answer = (key = "sk-123") => ({ values: [key], confirm: false, today: "2027-01-15" });
const entryOf = (call) => call.replied.result.answers[0];

function answered(more) {
  const world = testWorld();
  const agent = world.connect("agent", more);
  const call = agent.ask(spec);
  world.answer(call.id, answer());
  return { world, agent, call, files: world.store.secrets };
}

test("an agent gets a file and the store gets nothing; reading again gives the same file", () => {
  const { world, agent, call, files } = answered();
  expect(entryOf(call)).toEqual({ id: "key", question: "API key", secret_file: files.names()[0] });
  expect(files.read(files.names()[0])).toBe("sk-123");
  expect(JSON.stringify([world.store.read(call.id), call.replied])).not.toContain("sk-123");
  expect(entryOf(agent.wait(call.id))).toEqual(entryOf(call));
  expect(entryOf(world.connect("other").wait(call.id)).secret_file).toBeUndefined();
});

test.each([
  ["its agent leaves", ({ agent }) => agent.leave()],
  ["an hour passes", ({ world }) => world.clock.advance(HOUR)],
  [
    "its agent does not come back to a new hub",
    ({ world }) => {
      world.restart();
      world.clock.advance(5 * SECOND);
    },
  ],
])("the file is deleted when %s, and the result then says to ask again", (_name, happen) => {
  const state = answered();
  happen(state);
  expect(state.files.names()).toEqual([]);
  const again = state.agent.wait(state.call.id);
  expect(entryOf(again).secret_file).toBeUndefined();
  expect(again.replied.result.note).toContain("ask again");
});

test("a new hub keeps the file of an agent that comes back, until its hour ends", () => {
  const { world, agent, files } = answered();
  world.restart();
  agent.list();
  world.clock.advance(HOUR - SECOND);
  expect(files.names()).toHaveLength(1);
  world.clock.advance(SECOND);
  expect(files.names()).toEqual([]);
});

test("a secret that nobody waits for stays off the disk until it rides on an update", () => {
  const world = testWorld();
  const agent = world.connect();
  world.answer(agent.ask(spec, { blocks: false }).id, answer());
  expect(world.store.secrets.names()).toEqual([]);
  const [update] = agent.list().replied.result.updates;
  expect(world.store.secrets.read(update.answers[0].secret_file)).toBe("sk-123");
});

test("a script gets the value, and no file is written", () => {
  const { call, files } = answered({ role: "script" });
  expect(entryOf(call).value).toBe("sk-123");
  expect(files.names()).toEqual([]);
});

test("a secret that died with the hub is taken again from its page, and askers wait for that", async () => {
  const world = testWorld();
  const agent = world.connect();
  const { id } = agent.ask(spec, { blocks: false });
  const send = () => world.services.people.answer({ id, answer: answer(), submission: "s", comments: "", files: [] });
  send();
  world.restart();
  const restored = vi.fn();
  world.services.secrets.restored.then(restored);
  await new Promise(setImmediate);
  expect(restored).not.toHaveBeenCalled();
  expect(send()).toBe(true);
  await world.services.secrets.restored;
  expect(world.store.secrets.read(entryOf(agent.wait(id)).secret_file)).toBe("sk-123");
});

test("askers do not wait long for a page that has closed", async () => {
  const world = testWorld();
  world.answer(world.connect().ask(spec, { blocks: false }).id, answer());
  world.restart();
  world.clock.advance(3 * SECOND);
  await expect(world.services.secrets.restored).resolves.toHaveLength(1);
});
