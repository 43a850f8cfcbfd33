import { expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "../protocol/limits.ts";
import { choiceSpec, testWorld } from "./test-world.js";

/** A world with one desktop, on which the person types while `desk.isTyping`. */
function atDesk(mode = "auto") {
  const world = testWorld();
  const desk = { isTyping: false, lastInput: 0, notices: [], up: 0 };
  const desktop = {
    mode,
    permissionDelay: 5 * SECOND,
    idleTime: async () => world.clock.now() - desk.lastInput,
    async notify(notice) {
      desk.notices.push(notice);
      desk.up++;
      return () => desk.up--;
    },
  };
  return {
    world,
    desk,
    connect(id = "agent", more = {}) {
      const connection = world.connect(id, more);
      connection.asker.desktop = desktop;
      return connection;
    },
    async pass(span) {
      for (let left = span; left >= 0; left -= 100) {
        if (desk.isTyping) desk.lastInput = world.clock.now();
        await new Promise(setImmediate);
        if (left > 0) world.clock.advance(100);
      }
    },
  };
}

test("a window waits for as long as the person types, and the call is not told not_seen", async () => {
  const { desk, connect, pass } = atDesk();
  const agent = connect();
  desk.isTyping = true;
  await pass(0);
  const call = agent.ask();
  await pass(MINUTE);
  expect(agent.asker.opened).toEqual([]);
  desk.isTyping = false;
  await pass(1400);
  expect(agent.asker.opened).toEqual([]);
  await pass(200);
  expect(agent.asker.opened).toEqual([call.id]);
  expect(call.replied).toBeUndefined();
  expect(desk.notices).toEqual([{ title: "agent in project", body: "Which?" }]);
});

test("a burst from three agents is one notification, which goes when a page shows them", async () => {
  const { world, desk, connect, pass } = atDesk("quiet");
  for (const name of ["one", "two", "three"]) connect(name).ask(choiceSpec(`From ${name}?`));
  await pass(MINUTE);
  expect(desk.notices).toMatchObject([{ title: "3 are waiting for you", body: expect.stringContaining("From two?") }]);
  world.services.windows.setPage({}, true);
  await pass(0);
  expect(desk.up).toBe(0);
});

test("a notification tells its project from another agent's with the same folder name", async () => {
  const { desk, connect, pass } = atDesk("quiet");
  connect("one", { name: "Codex", project: "/acme/web" }).ask();
  await pass(MINUTE);
  connect("two", { name: "Codex", project: "/globex/web" }).ask();
  await pass(MINUTE);
  expect(desk.notices.at(-1).body).toBe("Codex in globex/web: Which?\nCodex in acme/web: Which?");
});

test("a call that runs out and waits again gives no second notification", async () => {
  const { world, desk, connect, pass } = atDesk("quiet");
  const agent = connect();
  const { id } = agent.ask(choiceSpec(), { until: world.clock.now() + 20 * SECOND });
  await pass(30 * SECOND);
  agent.wait(id);
  await pass(30 * SECOND);
  expect(desk.notices).toHaveLength(1);
});

test("a request whose call ran out during a pause opens on resume, in one window", async () => {
  const { world, desk, connect, pass } = atDesk();
  const agent = connect();
  world.services.windows.pauseUntil(Infinity);
  const call = agent.ask(choiceSpec(), { until: world.clock.now() + MINUTE });
  agent.ask(choiceSpec("Other?"), { blocks: false });
  world.clock.advance(HOUR);
  expect(call.replied.result.reason).toBe("still_waiting");
  expect(agent.asker.opened).toEqual([]);
  world.services.windows.pauseUntil(world.clock.now());
  await pass(SECOND);
  expect(agent.asker.opened).toHaveLength(1);
  expect(desk.notices).toEqual([]);
});

test.each([
  ["is withdrawn", (agent, id) => agent.report(id, "withdrawn")],
  ["loses its agent", (agent) => agent.leave()],
])("no window opens after a pause for a request that %s", async (_what, end) => {
  const { world, connect, pass } = atDesk();
  const agent = connect();
  world.services.windows.pauseUntil(world.clock.now() + SECOND);
  end(agent, agent.ask().id);
  await pass(5 * SECOND);
  expect(agent.asker.opened).toEqual([]);
});

test("a window that is closed during a pause comes back after it, and the call hears of no close", async () => {
  const { world, connect, pass } = atDesk();
  const [agent, page] = [connect(), {}];
  world.services.windows.setPage(page, true);
  const call = agent.ask();
  world.services.windows.pauseUntil(world.clock.now() + MINUTE);
  world.services.windows.removePage(page, { mayReturn: true });
  await pass(MINUTE);
  expect(call.replied).toBeUndefined();
  expect(agent.asker.opened).toEqual([call.id]);
});

test("with a notified phone and no window to be had, the call goes on waiting", () => {
  const world = testWorld();
  world.restart({ phones: { haveShown: () => false, areNotified: () => true } });
  const agent = world.connect();
  const call = agent.ask();
  world.services.windows.launchFailed(agent.asker);
  world.clock.advance(HOUR);
  expect(call.replied).toBeUndefined();
});
