import { expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "../protocol/limits.ts";
import { Notifier } from "./notifier.ts";
import { choiceSpec, testWorld } from "./test-world.js";

/** A world whose receiver notes the ids in each notification, and answers with the next of `failures`. */
function notifyingWorld(...failures) {
  const world = testWorld();
  const sent = [];
  const phone = { shown: false };
  let notifier: Notifier;
  const send = async (records) => {
    sent.push(records.map(({ request }) => request.id));
    return failures.shift();
  };
  const restart = () => {
    const phones = { haveShown: () => phone.shown, areNotified: () => notifier.isWorking };
    world.restart({ phones, requestChanged: () => queueMicrotask(() => notifier.review()) });
    notifier = new Notifier({ ...world.services, clock: world.clock, receiver: () => ({ send }) });
  };
  const pass = async (span) => {
    for (let left = span; left >= 0; left -= SECOND) {
      await new Promise(setImmediate);
      if (left > 0) world.clock.advance(SECOND);
    }
  };
  const ask = (title, params) => world.connect(title).ask(choiceSpec(title), { opensWindows: false, ...params });
  restart();
  return { world, sent, phone, restart, pass, ask };
}

test("an untouched request is told of once, also across a restart", async () => {
  const { world, sent, restart, pass, ask } = notifyingWorld();
  const { id } = ask("a");
  await pass(59 * SECOND);
  expect(sent).toEqual([]);
  await pass(SECOND);
  expect(sent).toEqual([[id]]);
  restart();
  world.connect("a").wait(id, { opensWindows: false });
  await pass(HOUR);
  expect(sent).toEqual([[id]]);
});

test("nothing is sent for a request that is answered, or that nobody waits for", async () => {
  const { world, sent, pass, ask } = notifyingWorld();
  const [answered, unawaited] = [ask("a"), ask("b", { blocks: false })];
  await pass(30 * SECOND);
  world.answer(answered.id, { indices: [0] });
  await pass(5 * MINUTE);
  expect(sent).toEqual([]);
  world.connect("b").wait(unawaited.id, { opensWindows: false });
  await pass(SECOND);
  expect(sent).toEqual([[unawaited.id]]);
});

test("nothing is sent while the person is active, and a burst is one notification", async () => {
  const { world, sent, pass, ask } = notifyingWorld();
  const ids = [];
  for (const title of ["a", "b", "c"]) {
    ids.push(ask(title).id);
    await pass(50 * SECOND);
    world.services.windows.notePerson();
  }
  expect(sent).toEqual([]);
  await pass(50 * SECOND);
  ids.push(ask("d").id);
  await pass(10 * MINUTE);
  expect(sent).toEqual([ids]);
});

test("a refusal is tried again when the receiver says, and a time-out is not", async () => {
  const { sent, pass, ask } = notifyingWorld({ retryAfter: 5 * MINUTE }, { mayHaveArrived: true });
  const call = ask("a");
  await pass(5 * MINUTE);
  expect(sent).toHaveLength(1);
  await pass(HOUR);
  expect(sent).toEqual([[call.id], [call.id]]);
  expect(call.replied).toBeUndefined();
});

test("a closed window ends the wait only once the phone cannot be told", async () => {
  const { world, pass } = notifyingWorld({ cause: "down" });
  const [agent, page] = [world.connect(), {}];
  const first = agent.ask(choiceSpec(), { until: world.clock.now() + 30 * SECOND });
  world.services.windows.setPage(page, true);
  world.services.windows.removePage(page, { mayReturn: true });
  await pass(30 * SECOND);
  expect(first.replied.result.reason).toBe("still_waiting");
  const second = agent.wait(first.id);
  await pass(29 * SECOND);
  expect(second.replied).toBeUndefined();
  await pass(10 * SECOND);
  expect(second.replied.result.reason).toBe("window_closed");
  expect(agent.asker.opened).toHaveLength(1);
});

test("a phone that shows the request leaves the window to open, and is enough if none does", async () => {
  const { world, phone, pass } = notifyingWorld();
  phone.shown = true;
  const agent = world.connect();
  const call = agent.ask(choiceSpec(), { until: world.clock.now() + MINUTE });
  expect(agent.asker.opened).toEqual([call.id]);
  world.services.windows.launchFailed(agent.asker);
  await pass(MINUTE);
  expect(call.replied).toMatchObject({ result: { reason: "still_waiting" }, unseen: false });
});
