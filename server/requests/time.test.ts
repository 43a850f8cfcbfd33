import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../protocol/limits.ts";
import { choiceSpec, testWorld } from "./test-world.js";

const approval = { kind: "approval", title: "Run?", preview: { format: "text", body: "make" } };

function withPage() {
  const [world, page] = [testWorld(), {}];
  world.services.windows.setPage(page, true);
  return { world, page, agent: world.connect() };
}

test("a day of silence decides nothing, and thirty end in expiry", () => {
  const { world, agent } = withPage();
  const call = agent.ask(choiceSpec(), { until: world.clock.now() + DAY });
  world.clock.advance(DAY);
  expect(call.replied).toMatchObject({ quietFor: DAY, result: { status: "pending", reason: "still_waiting" } });
  expect(call.replied.result.selection).toBeUndefined();
  const later = agent.wait(call.id);
  world.clock.advance(29 * DAY);
  expect(later.replied.result).toMatchObject({ status: "expired", action: "expired" });
});

test("an approval that ran out during sleep cannot be approved before any timer fires", () => {
  const { world, agent } = withPage();
  const call = agent.ask(approval, { openFor: HOUR });
  world.clock.sleep(2 * HOUR);
  expect(world.answer(call.id, { approve: true })).toBe(false);
  expect(call.replied.result.status).toBe("expired");
});

test.each([
  [9 * MINUTE, true],
  [11 * MINUTE, false],
])("an undelivered answer that is %i ms old meets the same ask: %s", (age, replayed) => {
  const { world, agent } = withPage();
  const { id } = agent.ask(choiceSpec(), { blocks: false });
  world.answer(id, { indices: [1] });
  world.clock.advance(age);
  expect(agent.ask().id === id).toBe(replayed);
});

test("a request is not resumed while a call waits on it, nor by another agent while its own is there", () => {
  const { world, agent } = withPage();
  expect(agent.ask().id).not.toBe(agent.ask().id);
  const { id } = agent.ask(choiceSpec("Shared?"), { blocks: false });
  expect(world.connect("other").ask(choiceSpec("Shared?")).id).not.toBe(id);
});

test("a reload is no close, and a close is reported after five seconds", () => {
  const { world, page, agent } = withPage();
  const call = agent.ask();
  world.services.windows.removePage(page, { mayReturn: true });
  world.clock.advance(4 * SECOND);
  world.services.windows.setPage(page, true);
  world.clock.advance(MINUTE);
  world.services.windows.removePage(page, { mayReturn: true });
  world.clock.advance(4 * SECOND);
  expect(call.replied).toBeUndefined();
  world.clock.advance(SECOND);
  expect(call.replied.result.reason).toBe("window_closed");
  expect(agent.asker.opened).toEqual([]);
});

test("requests share a launch, and each says not_seen once", () => {
  const world = testWorld();
  const agent = world.connect();
  const calls = [agent.ask(choiceSpec("One?")), agent.ask(choiceSpec("Two?"))];
  world.clock.advance(15 * SECOND);
  expect(calls.map(({ replied }) => replied.result.reason)).toEqual(["not_seen", "not_seen"]);
  const later = agent.wait(calls[0].id);
  world.clock.advance(HOUR);
  expect(later.replied).toBeUndefined();
  expect(agent.asker.opened).toHaveLength(1);
});

test("a window may not close on a request that has just arrived, and one that has closed is replaced at once", () => {
  const { world, page, agent } = withPage();
  const { id } = agent.ask();
  expect(world.services.people.mayClose(page)).toBe(false);
  world.answer(id, { skip: true });
  expect(world.services.people.mayClose(page)).toBe(true);
  expect(agent.ask(choiceSpec("In the same millisecond?")).id).toBe(agent.asker.opened[0]);
});

test("the 501st open request and the 21st queued message are refused", () => {
  const { world, agent } = withPage();
  for (let count = 0; count < 500; count++) agent.ask(choiceSpec(`Q${count}`), { blocks: false });
  expect(() => agent.ask()).toThrow("500 open requests");
  for (let count = 0; count < 20; count++) world.message("agent", `M${count}`);
  expect(() => world.message("agent", "One more")).toThrow("20 queued messages");
});

test("after not_seen, a close and another failed launch, the wait blocks as usual", () => {
  const [world, page] = [testWorld(), {}];
  const agent = world.connect();
  const { id } = agent.ask();
  world.services.windows.launchFailed(agent.asker);
  world.services.windows.setPage(page, true);
  world.services.windows.removePage(page, { mayReturn: true });
  world.clock.advance(MINUTE);
  const later = agent.wait(id);
  world.services.windows.launchFailed(agent.asker);
  world.clock.advance(MINUTE);
  expect(later.replied).toBeUndefined();
});

test("a request with no call gets its own window when the one that it shared is called off", () => {
  const world = testWorld();
  const agent = world.connect();
  world.services.windows.noteLaunch();
  const { id } = agent.ask(choiceSpec(), { blocks: false });
  expect(agent.asker.opened).toEqual([]);
  world.services.windows.cancelLaunch();
  world.clock.advance(MINUTE);
  expect(agent.asker.opened).toEqual([id]);
});

test("of two requests with no call, each asker tries once to open the window", () => {
  const world = testWorld();
  const agents = [world.connect("first"), world.connect("second")];
  const ids = agents.map((agent) => agent.ask(choiceSpec(), { blocks: false }).id);
  for (const { asker } of agents) world.services.windows.launchFailed(asker);
  world.clock.advance(MINUTE);
  expect(agents.map(({ asker }) => asker.opened)).toEqual(ids.map((id) => [id]));
});

test("a close just before the budget ends is told by the next wait, once", () => {
  const { world, page, agent } = withPage();
  const { id } = agent.ask(choiceSpec(), { until: world.clock.now() + 3 * SECOND });
  world.services.windows.removePage(page, { mayReturn: true });
  world.clock.advance(10 * SECOND);
  expect(agent.wait(id).replied.result.reason).toBe("window_closed");
  expect(agent.wait(id).replied).toBeUndefined();
  expect(agent.asker.opened).toEqual([id]);
});

test.each([
  ["has closed itself", (world, page) => world.services.people.mayClose(page)],
  ["is hidden", (world, page) => world.services.windows.setPage(page, false)],
])("a request taken up by a new agent gets a new window when the old one %s", (_state, change) => {
  const { world, page, agent } = withPage();
  const { id } = agent.ask();
  agent.leave();
  change(world, page);
  const next = world.connect("next");
  expect(next.ask().replied).toBeUndefined();
  expect(next.asker.opened).toEqual([id]);
});

const confirmShown = ({ services }, page, id) =>
  services.windows.confirmShown(page, services.requests.get(id).request.createdAt);

test.each([
  ["waits", true],
  ["does not wait", false],
])("a request that comes as the person leaves the window gets a new one, when its call %s", (_call, blocks) => {
  const { world, page, agent } = withPage();
  const { id } = agent.ask(choiceSpec(), { blocks });
  world.services.windows.setPage(page, false);
  confirmShown(world, page, id);
  expect(agent.asker.opened).toEqual([id]);
});

test("a page's word that it has shown one request does not stand for a later one", () => {
  const { world, page, agent } = withPage();
  const other = world.connect("other");
  const [first, second] = [agent.ask(), other.ask()];
  confirmShown(world, page, first.id);
  world.services.windows.setPage(page, false);
  confirmShown(world, page, second.id);
  expect(other.asker.opened).toEqual([second.id]);
  expect(agent.asker.opened).toEqual([]);
});

test("a request that the person has seen and left gets no new window", () => {
  const { world, page, agent } = withPage();
  const call = agent.ask();
  confirmShown(world, page, call.id);
  world.services.windows.setPage(page, false);
  confirmShown(world, page, call.id);
  world.clock.advance(HOUR);
  expect(agent.asker.opened).toEqual([]);
  expect(call.replied).toBeUndefined();
});

test("a new hub gives a living agent time to come back, but not one that it has seen leave", () => {
  const world = testWorld({ isAlive: () => true });
  const { agent, ask } = world.connect();
  ask();
  world.restart();
  expect(world.services.agents.isPresent(agent)).toBe(true);
  const again = world.connect();
  again.list();
  again.leave();
  expect(world.services.agents.isPresent(agent)).toBe(false);
});
