import fc from "fast-check";
import { expect, test } from "vitest";
import { choiceSpec, testWorld } from "./test-world.js";

const step = fc.record({
  action: fc.constantFrom(
    "ask",
    "ask",
    "wait",
    "list",
    "answer",
    "answer",
    "message",
    "read",
    "read",
    "cancel",
    "reconnect",
    "restart",
    "tick",
  ),
  who: fc.nat(1),
  which: fc.nat(20),
  pick: fc.nat(2),
});

/** Two agents and a person. A reply is in flight until `read`, so a cancellation or a crash can fall in between. */
function play(steps) {
  const world = testWorld();
  const agents = ["one", "two"].map((id) => ({
    id,
    connection: world.connect(id),
    calls: [],
    asked: new Set(),
    written: [],
    heard: [],
  }));
  const chosen = new Map();
  const told = new Map();
  const any = (list, which) => list[which % list.length];

  function hear(agent, result, isUpdate) {
    if (result.kind === "message") return agent.heard.push(result.text);
    if (!result.id || result.status === "pending") return expect(result.selection).toBeUndefined();
    expect(agent.asked).toContain(result.id);
    expect(result).toMatchObject({ status: "answered", index: chosen.get(result.id) ?? "nothing was chosen" });
    if (isUpdate) expect(told.has(result.id), "an update repeats nothing").toBe(false);
    told.set(result.id, result.index);
  }

  /** Takes every reply that has arrived, and returns the receipts. */
  function read(agent) {
    const arrived = agent.calls.filter((call) => call.replied);
    agent.calls = agent.calls.filter((call) => !call.replied);
    for (const { replied } of arrived) for (const update of replied.result.updates ?? []) hear(agent, update, true);
    for (const { replied } of arrived) hear(agent, replied.result, false);
    return arrived.map(({ replied }) => replied.receipt);
  }

  function confirm({ connection }, receipts, delivered) {
    for (const receipt of receipts) world.services.connections.confirm(connection.asker, { receipt, delivered });
  }

  function rejoin(agent, receipts) {
    agent.calls = [];
    agent.connection = world.connect(agent.id);
    world.services.connections.attach(agent.connection.asker, {
      agents: [agent.connection.agent],
      receipts,
      doubts: [],
    });
  }

  const actions = {
    ask(agent, { which }) {
      agent.calls.push(agent.connection.ask(choiceSpec(`${agent.id} ${which % 3}`)));
      agent.asked.add(agent.calls.at(-1).id);
    },
    wait: (agent, { which }) => agent.calls.push(agent.connection.wait(any([undefined, ...agent.asked], which))),
    list: (agent) => agent.calls.push(agent.connection.list()),
    answer(agent, { which, pick }) {
      const id = any([...agent.asked], which);
      if (!id) return;
      expect(world.answer(id, { indices: [pick] })).toBe(!chosen.has(id));
      if (!chosen.has(id)) chosen.set(id, pick);
    },
    message(agent) {
      agent.written.push(`${agent.id} ${agent.written.length}`);
      world.message(agent.id, agent.written.at(-1));
    },
    read: (agent) => confirm(agent, read(agent), true),
    cancel(agent, { which }) {
      const [call] = agent.calls.splice(which % (agent.calls.length || 1), 1);
      if (call) world.services.waits.cancel(call);
      confirm(agent, call?.replied ? [call.replied.receipt] : [], false);
    },
    reconnect(agent, { pick }) {
      const receipts = pick > 0 ? read(agent) : [];
      agent.connection.leave();
      rejoin(agent, receipts);
    },
    restart(_agent, { pick }) {
      const receipts = agents.map((agent) => (pick > 0 ? read(agent) : []));
      world.restart();
      for (const [index, agent] of agents.entries()) rejoin(agent, receipts[index]);
    },
    tick: (_agent, { which }) => world.clock.advance(which * 1000),
  };

  for (const agent of agents) rejoin(agent, []);
  for (const { action, who, ...rest } of steps) actions[action](agents[who], rest);
  for (const agent of agents) for (const action of ["read", "read", "list", "read"]) actions[action](agent);
  expect(told).toEqual(chosen);
  for (const { heard, written } of agents) expect(heard).toEqual(written);
}

test("in any order of events a request settles at most once, and its agent hears what the person chose", () => {
  fc.assert(fc.property(fc.array(step, { maxLength: 60, size: "max" }), play), { numRuns: 1000 });
});

test("an answer that two replies carry is no update while one of them is on its way", () => {
  const world = testWorld();
  const agent = world.connect();
  const first = agent.ask();
  const second = agent.wait(first.id);
  world.answer(first.id, { indices: [0] });
  const drop = ({ replied }) =>
    world.services.connections.confirm(agent.asker, { receipt: replied.receipt, delivered: false });
  drop(second);
  expect(agent.list().replied.result.updates).toEqual([]);
  drop(first);
  expect(agent.list().replied.result.updates).toMatchObject([{ id: first.id, selection: "A" }]);
});
