import { expect, test } from "vitest";
import { MINUTE } from "../protocol/limits.ts";
import { nameOf } from "../protocol/names.ts";
import { lastSentence } from "../protocol/session.ts";
import { choiceSpec, testWorld } from "./test-world.js";

const typed = (text = "Add a cart") => ({ type: "prompt", text });
const shownUnder = ({ services }, id) => services.views.summary(services.requests.get(id)).agent;

test("a session's prompts, calls and messages are one agent, whose name stays as it began", () => {
  const world = testWorld();
  const session = world.session("s1", { branch: "main" });
  session.event(typed());
  const { id: prompt } = session.prompt(choiceSpec());
  world.message(session.id, "Use pnpm");
  session.event(typed("Now the checkout"));
  const call = world.mcp().ask();
  expect(call.replied.result.updates).toMatchObject([{ text: "Use pnpm" }]);
  for (const id of [prompt, call.id]) {
    expect(shownUnder(world, id).id).toBe(session.id);
    expect(nameOf(shownUnder(world, id))).toBe("Acme in project (main) “Add a cart”");
  }
});

test("another host's process gets nothing of a session", () => {
  const world = testWorld();
  const session = world.session();
  session.event(typed());
  world.message(session.id, "Use pnpm");
  expect(world.mcp("stranger", 9).list().replied.result.updates).toEqual([]);
});

test("after /clear the old session takes no messages, and the new one hears nothing of it unasked", () => {
  const world = testWorld();
  const [before, after, mcp] = [world.session("s1"), world.session("s2"), world.mcp()];
  before.event(typed());
  const { id } = mcp.ask(choiceSpec(), { blocks: false });
  before.event({ type: "end" });
  after.event(typed());
  world.answer(id, { indices: [0] });
  expect(before.view().present).toBe(false);
  expect(mcp.list().replied.result).toMatchObject({ updates: [], requests: [{ id, status: "answered" }] });
});

test("what an MCP process asked before its session was known still reaches it, also under a new hub", () => {
  const world = testWorld();
  const { id } = world.mcp().ask(choiceSpec(), { blocks: false });
  world.session().event(typed());
  world.restart();
  const mcp = world.mcp();
  world.answer(id, { indices: [0] });
  expect(mcp.list().replied.result.updates).toMatchObject([{ id, selection: "A" }]);
});

test("of several sessions in one process, a call belongs to the only one that is working", () => {
  const world = testWorld();
  const [idle, working] = [world.session("s1"), world.session("s2")];
  idle.event({ type: "stop" });
  working.event(typed());
  expect(shownUnder(world, world.mcp().ask().id).id).toBe(working.id);
});

test("a window may close after a prompt of a host whose hooks cannot reach the model", () => {
  const world = testWorld();
  const session = world.session("s1", { hooksReachModel: false });
  const { id } = session.prompt(choiceSpec(), { inTerminal: false, reachesModel: false });
  world.answer(id, { indices: [0] });
  world.clock.advance(MINUTE);
  expect(world.services.people.mayClose({})).toBe(true);
  expect(session.view().present).toBe(false);
});

test.each([
  ["I added it. Which would you prefer?", "Which would you prefer?"],
  ["Done:\n\n- tests pass\n- `v1.2` is tagged\n\n```\n", "`v1.2` is tagged"],
  ["終わりました。次はどうしますか？", "次はどうしますか？"],
  ["Shall I add **sinon** to `src/**/*.ts`?", "Shall I add sinon to `src/**/*.ts`?"],
  ["", undefined],
])("the last sentence of %j", (message, sentence) => expect(lastSentence(message)).toBe(sentence));
