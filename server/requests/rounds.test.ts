import { expect, test } from "vitest";
import { testWorld } from "./test-world.js";

const approval = (body, more) => ({ kind: "approval", title: "Pay?", preview: { format: "text", body }, ...more });
const later = { blocks: false };

test("a version that its agent has revised can no longer be approved", () => {
  const world = testWorld();
  const agent = world.connect();
  const { id } = agent.ask(approval("$4,000"), later);
  agent.ask(approval("$400"), { ...later, follows: id });
  expect(world.answer(id, { approve: true })).toBe(false);
  expect(agent.wait(id, later).replied.result.status).toBe("withdrawn");
});

test("an agent does not withdraw another's approval by following it", () => {
  const world = testWorld();
  const { id } = world.connect().ask(approval("$4,000"), later);
  world.connect("other").ask(approval("$400"), { ...later, follows: id });
  expect(world.answer(id, { approve: true })).toBe(true);
});

test("the same diff is the same request, whichever round it is compared with", () => {
  const agent = testWorld().connect();
  const snapshot = { folder: "/p", base: "0", files: [], leftOut: [] };
  const since = { id: "r1", diff: "", otherFiles: 0, reviewed: [] };
  const idOf = (spec) => agent.ask(spec, later).replied.result.id;
  expect(idOf(approval("+a", { snapshot: { ...snapshot, since } }))).toBe(idOf(approval("+a", { snapshot })));
});

test.each([
  ["a reply", true, { text: "More", done: false }],
  ["Done", false, { text: "", done: true }],
  ["Skip", false, { skip: true }],
])("after %s to a feedback round, the next continues it: %s", (_name, continues, answer) => {
  const world = testWorld();
  const agent = world.connect();
  const { id } = agent.ask({ kind: "feedback", summary: "Added retries" }, later);
  world.answer(id, answer);
  world.services.requests.markDelivered(world.services.requests.get(id));
  const next = agent.ask({ kind: "feedback", summary: "Wrote the docs" }, { ...later, follows: id });
  expect(world.store.read(next.id).request.follows).toBe(continues ? id : undefined);
});
