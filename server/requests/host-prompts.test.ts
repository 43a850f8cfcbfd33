import { expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "../protocol/limits.ts";
import { choiceSpec, testWorld } from "./test-world.js";

const command = { kind: "approval", title: "Run?", preview: { format: "text", body: "make" } };
const caller = { session: "s1", projects: ["/project"], clientPid: 7 };

function hostWorld() {
  const world = testWorld({ isAlive: () => true });
  let hooks = 0;
  function prompt(more = {}, spec = command) {
    const hook = world.connect(`hook${++hooks}`, { script: true });
    const topic = spec === command ? "permission" : "question";
    const call = hook.ask(spec, {
      prompt: { ...caller, topic, call: "make", inTerminal: true, reachesModel: true, ...more },
    });
    world.clock.advance(SECOND);
    return { hook, call, id: call.id };
  }
  function mcp(name = "mcp", clientPid = 7) {
    const agent = world.connect(name);
    world.services.askers.attach(agent.asker, { agents: [agent.agent], receipts: [], clientPid });
    return agent;
  }
  const record = (id) => world.services.requests.get(id);
  return {
    world,
    prompt,
    mcp,
    record,
    agentOf: (id) => world.services.views.summary(record(id)).agent.id,
    ran: (more = {}) => world.services.prompts.ended(caller, { what: "call", call: "make", allowed: true, ...more }),
    warning: (id) => record(id).progress.report?.detail,
  };
}

test("a call that ends takes down its own card, and none of a subagent or another session", () => {
  const { prompt, ran, world } = hostWorld();
  const [own, subagents, others] = [prompt(), prompt({ subagent: "sub" }), prompt({ session: "s2" })];
  ran();
  expect(own.call.replied.result.status).toBe("withdrawn");
  expect([subagents.call.replied, others.call.replied]).toEqual([undefined, undefined]);
  world.services.prompts.ended(caller, { what: "turn" });
  expect(subagents.call.replied).toBeUndefined();
});

test("a Reject that came after the terminal's yes says that the call ran, also under a new hub", () => {
  const { world, prompt, ran, record } = hostWorld();
  const { id } = prompt();
  world.answer(id, { approve: false });
  world.restart();
  expect(world.services.prompts.awaitsHost).toBe(true);
  ran();
  expect(record(id).progress.report).toMatchObject({ unseen: true, detail: expect.stringContaining("has run") });
  expect(world.services.prompts.awaitsHost).toBe(false);
});

test("of identical calls, a rejected one may have run, and an approved one takes no other card down", () => {
  const { world, prompt, ran, record } = hostWorld();
  const [rejected, approved, open] = [prompt(), prompt(), prompt()];
  world.answer(rejected.id, { approve: false });
  world.answer(approved.id, { approve: true });
  ran();
  expect(record(rejected.id).progress.report.detail).toContain("may have been this one");
  expect(record(approved.id).progress.report).toBeUndefined();
  expect(open.call.replied).toBeUndefined();
});

test.each([
  ["the same", "bad", "bad"],
  ["revised", "good", "good"],
  ["revised, then edited by the person", "good", "better"],
])("a Reject stands when the next call is %s, and is approved", (_how, asked, done) => {
  const { world, prompt, ran, warning } = hostWorld();
  const rejected = prompt({ content: "bad" });
  world.answer(rejected.id, { approve: false });
  world.answer(prompt({ content: asked }).id, { approve: true });
  world.restart();
  ran({ content: done });
  ran({ content: "with no prompt" });
  expect(warning(rejected.id)).toBeUndefined();
});

test("of two writes to a file that are asked together, the content tells which has run", () => {
  const { world, prompt, ran, warning } = hostWorld();
  const [rejected, open] = [prompt({ content: "bad" }), prompt({ content: "good" })];
  world.answer(rejected.id, { approve: false });
  ran({ content: "good" });
  expect([warning(rejected.id), open.call.replied.result.status]).toEqual([undefined, "withdrawn"]);
});

test.each([
  ["asked", "stopped nothing"],
  [undefined, "stopped nothing"],
  ["changed", "amended in the terminal, or a later one"],
])("a Reject is said to have stopped nothing only if no other text has run (%s)", (content, expected) => {
  const { world, prompt, ran, warning } = hostWorld();
  const { id } = prompt({ content: "asked" });
  world.answer(id, { approve: false });
  ran({ content });
  expect(warning(id)).toContain(expected);
});

test.each([
  [[], "An identical call was allowed and has run. It may have been this one, whatever was answered here."],
  [[0], undefined],
])("a run that no later prompt explains may be the rejected one, unless a rule allows it (%j)", (rules, expected) => {
  const { world, prompt, ran, warning } = hostWorld();
  const rejected = prompt();
  world.answer(rejected.id, { approve: false });
  const { id } = prompt({ rules: ["make"] });
  const approval = { answer: { approve: true }, hostChoices: { mode: 0, rules } };
  world.services.people.answer({ id, submission: "s", comments: "", files: [], ...approval });
  ran();
  ran();
  expect(warning(rejected.id)).toBe(expected);
});

test("a prompt for another call does not hide that a rejected one has run", () => {
  const { world, prompt, ran, warning } = hostWorld();
  const { id } = prompt();
  world.answer(id, { approve: false });
  prompt({ call: "lint" });
  ran();
  expect(warning(id)).toContain("has run");
});

test.each(["escaped", "approved"])("a call that was %s and interrupted leaves the next one its own end", (how) => {
  const { world, prompt, ran, warning } = hostWorld();
  const first = prompt();
  if (how === "approved") world.answer(first.id, { approve: true });
  world.services.prompts.ended(caller, { what: "dialog" });
  const second = prompt();
  ran();
  expect([second.call.replied.result.status, warning(second.id)]).toEqual(["withdrawn", undefined]);
});

test("an approved call that is still running takes no later card down, and an unanswered card keeps no warning", () => {
  const { world, prompt, ran, warning } = hostWorld();
  world.answer(prompt().id, { approve: true });
  const later = prompt();
  ran();
  expect(later.call.replied).toBeUndefined();
  ran();
  expect([later.call.replied.result.status, warning(later.id)]).toEqual(["withdrawn", undefined]);
});

test("words beside a subagent's approval never go to its conversation's agent", () => {
  const { world, prompt, mcp } = hostWorld();
  const agent = mcp();
  const { id } = prompt({ subagent: "sub" });
  world.answer(id, { approve: true });
  world.services.prompts.passOn({ id, text: "Only the library" });
  expect(agent.list().replied.result.updates).toEqual([]);
});

test.each([
  [true, undefined],
  [false, "window_closed"],
])("with a phone to tell, a closed window gives back only a hidden prompt (inTerminal: %s)", (inTerminal, reason) => {
  const { world, prompt } = hostWorld();
  world.restart({ phones: { haveShown: () => true, areNotified: () => true } });
  const page = {};
  world.services.windows.setPage(page, true);
  const { call } = prompt({ inTerminal });
  world.services.windows.removePage(page, { mayReturn: true });
  world.clock.advance(MINUTE);
  expect(call.replied?.result.reason).toBe(reason);
});

test("an Explain that the model ignores is closed when its turn ends", () => {
  const { world, prompt, record } = hostWorld();
  const { id, call } = prompt({}, choiceSpec());
  world.services.people.explain({ id, submission: "e", index: 0, comment: "Why?" });
  world.services.prompts.handOver({ id });
  world.services.askers.confirm(call.asker, { receipt: call.replied.receipt, delivered: true });
  expect(world.services.prompts.awaitsHost).toBe(true);
  world.services.prompts.ended(caller, { what: "turn" });
  expect(record(id).progress.thread).toMatchObject([{ closed: true }]);
  expect([record(id).outcome, world.services.prompts.awaitsHost]).toEqual([undefined, false]);
});

test("once the turn is over, a later identical call says nothing about an earlier Reject", () => {
  const { world, prompt, ran, record } = hostWorld();
  const { id } = prompt();
  world.answer(id, { approve: false });
  world.services.prompts.ended(caller, { what: "turn" });
  ran();
  expect(record(id).progress.report).toBeUndefined();
});

test("a permission is never resumed, replayed or told as an update, and is deleted after an hour", () => {
  const { world, prompt, mcp } = hostWorld();
  const first = prompt();
  world.answer(first.id, { approve: true });
  first.hook.leave();
  expect(prompt().call.replied).toBeUndefined();
  expect(mcp().list().replied.result).toMatchObject({ requests: [], updates: [] });
  world.clock.advance(HOUR - MINUTE);
  expect(world.store.read(first.id)).toBeDefined();
  world.clock.advance(MINUTE);
  expect(world.store.read(first.id)).toBeUndefined();
});

test("a session's cards and messages pass to its MCP process when that attaches, and to no other", () => {
  const { world, prompt, mcp, agentOf } = hostWorld();
  const [own, neighbours] = [prompt(), prompt({ session: "s2", clientPid: 8 })];
  const [placeholder, neighbour] = [agentOf(own.id), agentOf(neighbours.id)];
  expect(placeholder).not.toBe(neighbour);
  world.message(placeholder, "Use pnpm");
  expect(mcp("stranger", 9).list().replied.result.updates).toEqual([]);
  expect(mcp().list().replied.result.updates).toMatchObject([{ text: "Use pnpm" }]);
  expect([agentOf(own.id), agentOf(neighbours.id), agentOf(prompt().id)]).toEqual(["mcp", neighbour, "mcp"]);
});

test.each([
  [true, []],
  [false, [{ text: "Use pnpm" }]],
])("a message that a hook is delivering as the MCP process attaches is told once (heard: %s)", (delivered, told) => {
  const { world, prompt, mcp, agentOf } = hostWorld();
  const { id } = prompt();
  world.message(agentOf(id), "Use pnpm");
  const { asker, replied } = world.connect("hook", { script: true }).hook(caller);
  expect(replied.result.updates).toMatchObject([{ text: "Use pnpm" }]);
  const agent = mcp();
  world.services.askers.confirm(asker, { receipt: replied.receipt, delivered });
  expect(agent.list().replied.result.updates).toMatchObject(told);
  expect(agentOf(id)).toBe("mcp");
});

test("two sessions of one process never share an agent", () => {
  const { prompt, mcp, agentOf } = hostWorld();
  mcp();
  expect(agentOf(prompt().id)).toBe("mcp");
  expect(agentOf(prompt({ session: "s2" }).id)).not.toBe("mcp");
});

test("after an Explain the model takes the card over, though its hook has gone", () => {
  const { world, prompt, mcp } = hostWorld();
  const { id, hook, call } = prompt({}, choiceSpec());
  world.services.people.explain({ id, submission: "e", index: 0, comment: "Why?" });
  world.services.prompts.handOver({ id });
  world.services.askers.confirm(call.asker, { receipt: call.replied.receipt, delivered: true });
  hook.leave();
  world.clock.advance(MINUTE);
  const waiting = mcp("elsewhere", 9).wait(id, { explanation: "Because." });
  world.answer(id, { indices: [1] });
  expect(waiting.replied).toMatchObject({ result: { selection: "B" }, receipt: [{ holder: id }] });
});

test("the hub refuses a mode or a rule that was not offered, and an Explain that could not reach the model", () => {
  const { world, prompt } = hostWorld();
  const { people } = world.services;
  const { id } = prompt({ rules: ["make"] });
  const approve = (hostChoices) =>
    people.answer({ id, submission: "s", answer: { approve: true }, comments: "", files: [], hostChoices });
  expect(() => approve({ mode: 1, rules: [] })).toThrow("not offered");
  expect(() => approve({ mode: 0, rules: [1] })).toThrow("not offered");
  const asked = prompt({ reachesModel: false }, choiceSpec());
  expect(() => people.explain({ id: asked.id, submission: "e", index: 0, comment: "" })).toThrow("cannot be explained");
});
