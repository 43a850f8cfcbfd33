import { expect, test } from "vitest";
import { choiceSpec, testWorld } from "./test-world.js";

const later = { blocks: false };
const approval = { kind: "approval", title: "Post?", preview: { format: "markdown", body: "![banner](banner.png)" } };

function hear(world, call) {
  world.services.connections.confirm(call.asker, { receipt: call.replied.receipt, delivered: true });
  return call.replied.result;
}

/** A request whose answer was written to a call that the client had just cancelled. */
function crossed(spec, answer) {
  const world = testWorld();
  const agent = world.connect();
  const call = agent.ask(spec);
  world.answer(call.id, answer);
  hear(world, call);
  world.services.deliveries.doubt(call.replied.receipt);
  return { world, agent, call, id: call.id };
}

test("an answer in doubt is told once more, marked, also by the next hub, and never answers a new ask", () => {
  const { world, id } = crossed(choiceSpec(), { indices: [1] });
  world.restart();
  const agent = world.connect();
  const { requests, views } = world.services;
  expect(views.summary(requests.get(id))).toMatchObject({ state: "uncollected", mayRepeat: true });
  const again = agent.ask();
  expect([again.id === id, again.replied]).toEqual([false, undefined]);
  expect(hear(world, agent.list()).updates).toMatchObject([{ id, selection: "B", possibly_repeated: true }]);
  expect(agent.list().replied.result.updates).toEqual([]);
});

test("a reply in doubt does not take the place of a new summary", () => {
  const { agent, id } = crossed({ kind: "feedback", summary: "Fixed the parser." }, { text: "More", done: false });
  expect(agent.ask({ kind: "feedback", summary: "Did more on it." }).id).not.toBe(id);
});

test("an approval in doubt is retold as its id alone", () => {
  const { agent, id } = crossed(approval, { approve: true });
  const { updates, requests } = agent.list().replied.result;
  expect(updates).toMatchObject([{ id, possibly_repeated: true }]);
  expect(JSON.stringify([updates, requests])).not.toMatch(/approved|banner/);
  expect(agent.wait(id).replied.result.status).toBe("approved");
});

test("an approval is never retold after a report, whichever comes first", () => {
  const { world, agent, call, id } = crossed(approval, { approve: true });
  agent.report(id, "executed");
  expect(agent.list().replied.result.updates).toEqual([]);
  world.services.deliveries.doubt(call.replied.receipt);
  expect(agent.list().replied.result.updates).toEqual([]);
});

test("a message and an Explain in doubt are told again", () => {
  const world = testWorld();
  const agent = world.connect();
  const { id } = agent.ask(choiceSpec(), later);
  world.message("agent", "Use pnpm");
  world.services.people.explain({ id, submission: "e", index: 0, comment: "" });
  const call = agent.list();
  hear(world, call);
  world.services.deliveries.doubt(call.replied.receipt);
  expect(agent.list().replied.result.updates).toMatchObject([
    { id, explainOption: "A" },
    { text: "Use pnpm", possibly_repeated: true },
  ]);
});

test("each agent that asks by one key hears the answer once, also after a restart", () => {
  const world = testWorld();
  const [{ id }] = ["one", "two"].map((name) => world.connect(name).ask(choiceSpec(), { ...later, key: "k" }));
  world.answer(id, { indices: [2] });
  world.restart();
  for (const agent of ["one", "two"].map((name) => world.connect(name))) {
    expect(hear(world, agent.list()).updates).toMatchObject([{ id, selection: "C" }]);
    expect(agent.list().replied.result.updates).toEqual([]);
  }
});

test("a key that is reused for other content gives the old request, with a note", () => {
  const agent = testWorld().connect();
  const ask = (title) => agent.ask(choiceSpec(title), { ...later, key: "k" }).replied.result;
  const first = ask("Old?");
  expect(ask("Old?").note).toBeUndefined();
  expect(ask("New?")).toMatchObject({ id: first.id, note: expect.stringContaining("already used for other") });
});

function twoChats() {
  const world = testWorld();
  const chat = (name) => world.connect(`p-${name}`, { process: "p", conversation: name });
  const [a, b, unnamed] = [chat("a"), chat("b"), world.connect("p")];
  const { id } = a.ask(choiceSpec(), later);
  return { world, a, b, unnamed, id };
}

test("reading another conversation's answer leaves its update", () => {
  const { world, a, b, id } = twoChats();
  world.answer(id, { indices: [0] });
  expect(hear(world, b.wait(id)).selection).toBe("A");
  expect(a.list().replied.result.updates).toMatchObject([{ id }]);
});

test("a call that names no conversation hears that one has updates, and uses none up", () => {
  const { world, a, b, unnamed, id } = twoChats();
  world.answer(id, { indices: [0] });
  world.message(a.agent.id, "And lint");
  const note = expect.stringContaining('conversation_id "a"');
  expect(hear(world, unnamed.list())).toMatchObject({ note, requests: [{ id, conversation_id: "a" }], updates: [] });
  expect(unnamed.wait().replied.result).toMatchObject({ status: "pending", note });
  expect(b.list().replied.result).toMatchObject({ note: undefined, requests: [] });
  expect(a.list().replied.result.updates).toHaveLength(2);
});

test("an explanation with no id can be sent again to a restarted hub, and needs no conversation_id", () => {
  const { world, a, unnamed, id } = twoChats();
  world.services.people.explain({ id, submission: "e", index: 0, comment: "" });
  hear(world, a.wait(id));
  unnamed.wait(undefined, { explanation: "Because." });
  world.restart();
  const again = world.connect("p").wait(undefined, { explanation: "Because.", retry: true });
  expect(world.services.requests.get(id).progress.thread).toMatchObject([{ text: "Because." }]);
  world.answer(id, { indices: [0] });
  expect(again.replied.result.updates).toMatchObject([{ id, selection: "A" }]);
});

function withPictures() {
  const world = testWorld();
  const agent = world.connect();
  let copies = 0;
  function ask(bytes, params) {
    world.store.files.set(`f${++copies}`, bytes);
    return agent.ask(approval, { ...later, images: { banner: `f${copies}` }, ...params });
  }
  return { world, ask };
}

test("a decision holds for the picture that was shown, and an unused copy is deleted", () => {
  const { world, ask } = withPictures();
  const { id } = ask("cat");
  expect(ask("cat").id).toBe(id);
  expect([...world.store.files.keys()]).toEqual(["f1"]);
  world.answer(id, { approve: true });
  expect(ask("dog").replied.result.status).toBe("pending");
});

test("a changed picture replaces the open card, and is other content for a key", () => {
  const { world, ask } = withPictures();
  const [first, second] = [ask("cat"), ask("dog")];
  expect(world.services.requests.get(first.id).outcome.replacedBy).toBe(second.id);
  ask("cat", { key: "k" });
  expect(() => ask("dog", { key: "k" })).toThrow("already used for other content");
  expect(world.store.files.has("f4")).toBe(false);
});

test("a request that cannot be read at the start comes back once it can", () => {
  const world = testWorld();
  const { id } = world.connect().ask(choiceSpec(), later);
  const { readActive } = world.store;
  world.store.readActive = () => {
    throw new Error("EBUSY");
  };
  const faults = [];
  world.restart({ failed: (error) => faults.push(error.message) });
  world.store.readActive = readActive;
  world.clock.advance(5000);
  expect(world.services.requests.active()).toMatchObject([{ request: { id } }]);
  expect(faults).toEqual(["EBUSY"]);
});

test("a disk that refuses a receipt holds up no later message, and repeats none", () => {
  const world = testWorld();
  world.restart({ failed() {} });
  const agent = world.connect();
  agent.list();
  for (const text of ["First", "Second"]) world.message("agent", text);
  const call = agent.list();
  const { saveMailbox } = world.store;
  world.store.saveMailbox = () => expect.fail("ENOSPC");
  hear(world, call);
  world.store.saveMailbox = saveMailbox;
  world.message("agent", "Third");
  expect(agent.list().replied.result.updates).toMatchObject([{ text: "Third" }]);
});
