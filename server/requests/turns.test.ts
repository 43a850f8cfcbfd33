import { expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "../protocol/limits.ts";
import { choiceSpec, testWorld } from "./test-world.js";

const TYPED = { type: "prompt", text: "Add a cart" };
const WOKEN = { type: "prompt" };

function working() {
  const world = testWorld();
  const notices = [];
  world.desktop = { notify: async (notice) => void notices.push(notice) };
  const session = world.session("s1", { reportsTurns: true, canBeWoken: true });
  session.event(TYPED);
  const reply = (card) => world.answer(card, { text: "The second", done: false });
  return { world, session, notices, reply, mcp: world.mcp() };
}

test("a reply wakes the agent with only an id, and is delivered once the model has read it", () => {
  const { world, session, reply, mcp } = working();
  const hook = session.stop();
  reply(hook.card);
  expect(hook.replied.result).toEqual({ id: hook.card });
  expect(session.view().session.wake).toBe("sent");
  session.event(WOKEN);
  const stateOfCard = () => world.services.views.stateOf(world.services.requests.get(hook.card));
  expect(stateOfCard()).toBe("saved");
  const read = mcp.wait(hook.card);
  expect(read.replied.result.feedback).toBe("The second");
  world.confirm(read);
  expect(stateOfCard()).toBe("delivered");
});

test("a message wakes the agent, which reads it by the id that it was given", () => {
  const { world, session, mcp } = working();
  const hook = session.stop();
  world.message(session.id, "Use pnpm");
  expect(mcp.wait(hook.replied.result.id).replied.result.updates).toMatchObject([{ text: "Use pnpm" }]);
});

test("what is queued when a turn ends wakes the agent at once", () => {
  const { world, session } = working();
  world.message(session.id, "Use pnpm");
  expect(session.stop().replied.result.id).toBeDefined();
});

test("a wake-up that is ignored is not repeated, also by a new hub, but further news is a new reason", () => {
  const { world, session, reply } = working();
  reply(session.stop().card);
  session.event(WOKEN);
  expect(session.stop().replied).toBeUndefined();
  world.restart();
  const hook = session.waitToWake();
  expect(hook.replied).toBeUndefined();
  expect(session.view().session.wake).toBe("ignored");
  world.message(session.id, "Hello?");
  expect(hook.replied.result.id).toBeDefined();
});

test("a question that has waited three minutes lets the agent stop, and its answer wakes it", () => {
  const { world, session, notices, mcp } = working();
  world.services.windows.setPage({}, true);
  const first = mcp.ask(choiceSpec(), { until: world.clock.now() + 110 * SECOND });
  world.clock.advance(110 * SECOND);
  const second = mcp.wait(first.id, { until: world.clock.now() + 110 * SECOND });
  world.clock.advance(110 * SECOND);
  expect(first.replied.willWake).toBe(false);
  expect(second.replied.willWake).toBe(true);
  const hook = session.stop("I will wait.");
  world.clock.advance(HOUR);
  expect(notices).toEqual([]);
  world.answer(first.id, { indices: [1] });
  expect(hook.replied.result).toEqual({ id: first.id });
});

test("a request that only expires wakes nobody", () => {
  const { world, session, mcp } = working();
  mcp.ask(choiceSpec(), { blocks: false, openFor: MINUTE });
  const hook = session.stop();
  world.clock.advance(HOUR);
  expect(hook.replied).toBeUndefined();
});

test("a turn that has stood for 20 s gives one notification, also across hubs, and opens no window", () => {
  const { world, session, notices } = working();
  const hook = session.stop("I added it. Which would you prefer?");
  world.clock.advance(19 * SECOND);
  expect(notices).toEqual([]);
  world.clock.advance(SECOND);
  world.restart();
  session.waitToWake();
  world.clock.advance(HOUR);
  expect(notices).toEqual([{ title: "Acme in project “Add a cart”", body: "Stopped: Which would you prefer?" }]);
  expect(hook.asker.opened).toEqual([]);
  expect(world.services.people.mayClose({})).toBe(true);
});

test.each([[TYPED], [{ type: "end" }]])(
  "after %j the hook leaves with no wake-up, and the card leaves the disk",
  (event) => {
    const { world, session, notices } = working();
    const hook = session.stop();
    session.event(event);
    expect(hook.replied.result.id).toBeUndefined();
    world.clock.advance(MINUTE);
    expect(world.store.read(hook.card)).toBeUndefined();
    expect(notices).toEqual([]);
  },
);

test("typing in the terminal first withdraws the card, and keeps what was typed on it", () => {
  const { world, session } = working();
  const { card } = session.stop();
  session.event(TYPED);
  world.store.saveDraft(card, { comments: "The sec", files: [] });
  world.clock.advance(MINUTE);
  expect(world.store.read(card).outcome).toMatchObject({ status: "withdrawn", why: "turn_overtaken" });
  expect(world.store.readDraft(card).comments).toBe("The sec");
});

test("a turn that only waits on background work has no card, is still working, and can be woken", () => {
  const { world, session } = working();
  const hook = session.stop("Waiting for the build.", { awaitsBackground: true });
  expect(session.view().session).toMatchObject({ state: "working", card: undefined });
  world.message(session.id, "Cancel it");
  expect(hook.replied.result.id).toBeDefined();
});

test("a card that was never answered is no update and no row of inbox_status", () => {
  const { world, session, mcp } = working();
  const { card } = session.stop();
  expect(mcp.list().replied.result).toMatchObject({ pending: 0, requests: [], updates: [] });
  world.services.people.dismiss({ ids: [card] });
  expect(mcp.list().replied.result).toMatchObject({ pending: 0, requests: [], updates: [] });
});
