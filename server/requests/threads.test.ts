import { expect, test } from "vitest";
import { MINUTE } from "../protocol/limits.ts";
import { choiceSpec, testWorld } from "./test-world.js";

const later = { blocks: false };
const summary = (text) => ({ kind: "feedback", summary: text });

function explained() {
  const world = testWorld();
  const agent = world.connect();
  const call = agent.ask();
  const press = (comment) => world.services.people.explain({ id: call.id, submission: comment, index: 0, comment });
  press("first");
  world.services.deliveries.markHeard(call.replied.receipt);
  return { world, agent, press, id: call.id, thread: () => world.services.requests.get(call.id).progress.thread };
}

test("a wait on another question clears an Explain, and the explanation can still follow", () => {
  const { agent, id, thread } = explained();
  agent.ask(choiceSpec("Something else?"));
  expect(thread()).toMatchObject([{ closed: true }]);
  agent.wait(id, { explanation: "Because." });
  expect(thread()).toMatchObject([{ comment: "first", text: "Because." }]);
});

test("a card is not replaced over a question that the agent has yet to hear", () => {
  const { world, agent, press, id } = explained();
  world.services.waits.cancel(agent.wait(id, { explanation: "Because." }));
  press("second");
  const { result } = agent.ask({ ...choiceSpec(), options: [{ label: "New" }] }).replied;
  expect(result).toMatchObject({ id, explainMessage: expect.stringContaining("second") });
});

test("another agent's look changes nothing", () => {
  const { world, agent, id, thread } = explained();
  const other = world.connect("other");
  other.wait(id, later);
  expect(thread()[0].closed).toBeUndefined();
  agent.leave();
  other.wait(id, later);
  expect(world.services.requests.get(id).progress.owner.id).toBe("agent");
});

test.each([
  [{ text: "Change it", done: false }, 1, true],
  [{ text: "Change it", done: false }, 11, false],
  [{ text: "", done: true }, 1, true],
  [{ text: "", done: true }, 11, false],
  [{ skip: true }, 1, true],
])("the unheard reply %j, %i minutes old, takes the place of a new summary: %s", (reply, minutes, instead) => {
  const world = testWorld();
  const agent = world.connect();
  const { id } = agent.ask(summary("Fixed the parser."), later);
  world.answer(id, reply);
  world.clock.advance(minutes * MINUTE);
  expect(agent.ask(summary("Began on the printer.")).id === id).toBe(instead);
});

test("an approval with another expiry is another request", () => {
  const agent = testWorld().connect();
  const ask = (openFor) =>
    agent.ask({ kind: "approval", title: "Run?", preview: { format: "text", body: "make" } }, { ...later, openFor }).id;
  expect(ask(MINUTE)).not.toBe(ask(2 * MINUTE));
});

test("an unread message to a gone agent is still on show after a restart", () => {
  const world = testWorld();
  world.connect().list();
  world.message("agent", "Wait!");
  world.restart();
  expect(world.services.mailboxes.all()).toMatchObject([{ messages: [{ text: "Wait!" }] }]);
});

test("a hook's session is bound to whoever asked, so two chats on one agent get nothing", () => {
  const world = testWorld();
  const agent = world.connect();
  const bind = (session, { id }) => world.services.hookDeliveries.bind({ id, session, exclusive: false });
  const afterToolInChatA = () => world.connect("hook", { role: "hook" }).hook({ session: "chat-a", projects: [] });
  bind("chat-a", agent.ask(choiceSpec("A?"), later));
  world.message("agent", "Use pnpm");
  const alone = afterToolInChatA();
  expect(alone.replied.result.updates).toMatchObject([{ text: "Use pnpm" }]);
  world.confirm(alone);
  bind("chat-b", agent.ask(choiceSpec("B?"), { ...later, key: "k" }));
  world.message("agent", "For whom?");
  expect(afterToolInChatA().replied.result.updates).toBeUndefined();
});
