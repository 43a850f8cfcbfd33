import { expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "../protocol/limits.ts";
import { choiceSpec, testWorld } from "./test-world.js";

const command = { kind: "approval", title: "Run?", preview: { format: "text", body: "make" } };

function hostWorld() {
  const world = testWorld({ isAlive: () => true });
  const session = world.session();
  const record = (id) => world.services.requests.get(id);
  return {
    world,
    session,
    record,
    prompt: (more) => session.prompt(command, more),
    warning: (id) => record(id).progress.report?.why,
  };
}

test("a call that ends takes down its own card, and none of a subagent or another session", () => {
  const { world, session, prompt } = hostWorld();
  const [own, subagents, others] = [prompt(), prompt({ subagent: "sub" }), world.session("s2").prompt(command)];
  session.callEnded();
  expect(own.call.replied.result.status).toBe("withdrawn");
  expect(subagents.call.replied).toBeUndefined();
  expect(others.call.replied).toBeUndefined();
});

test.each([
  [{ type: "stop" }, "ended_in_terminal"],
  [{ type: "prompt", text: "Go on" }, "ended_in_terminal"],
  [{ type: "end" }, "session_ended"],
])("%j takes down a prompt that the terminal showed, and not a hidden one", (event, why) => {
  const { world, session, prompt, record } = hostWorld();
  const [shown, hidden] = [prompt(), prompt({ subagent: "sub", inTerminal: false })];
  world.clock.advance(SECOND);
  session.event(event);
  expect(record(shown.id).outcome.why).toBe(why);
  expect(record(hidden.id).outcome).toBeUndefined();
});

test("a Reject whose call ran all the same gets a warning, also under a new hub", () => {
  const { world, session, prompt, record } = hostWorld();
  const { id } = prompt();
  world.answer(id, { approve: false });
  world.restart();
  expect(world.services.prompts.awaitsHost).toBe(true);
  session.callEnded();
  expect(record(id).progress.report).toMatchObject({ unseen: true, why: "terminal_first" });
  expect(world.services.prompts.awaitsHost).toBe(false);
});

test("a Reject stands when the model asks again and is approved", () => {
  const { world, session, prompt, warning } = hostWorld();
  const rejected = prompt();
  world.answer(rejected.id, { approve: false });
  world.answer(prompt().id, { approve: true });
  session.callEnded();
  session.callEnded();
  expect(warning(rejected.id)).toBeUndefined();
});

test("once the turn is over, a later identical call says nothing about an earlier Reject", () => {
  const { world, session, prompt, warning } = hostWorld();
  const { id } = prompt();
  world.answer(id, { approve: false });
  world.clock.advance(SECOND);
  session.event({ type: "stop" });
  session.callEnded();
  expect(warning(id)).toBeUndefined();
});

test("the end of an approved call takes no later identical card down", () => {
  const { world, session, prompt } = hostWorld();
  world.answer(prompt().id, { approve: true });
  const later = prompt();
  session.callEnded();
  expect(later.call.replied).toBeUndefined();
});

test.each([
  ["still shows its prompt", (session, now) => session.setAskingSince(now - SECOND), "not_taken"],
  ["has gone on", (session) => session.setAskingSince(undefined), undefined],
  ["shows a later prompt", (session, now) => session.setAskingSince(now + SECOND), undefined],
  ["refuses the reply", (session) => session.callEnded("reply_failed"), "not_taken"],
])("after Approve, a host that %s", (_does, act, expected) => {
  const { world, session, prompt, warning } = hostWorld();
  const { id } = prompt();
  world.answer(id, { approve: true });
  act(session, world.clock.now());
  world.clock.advance(3 * SECOND);
  expect(warning(id)).toBe(expected);
});

test("words beside an approval are queued though twenty messages wait, and a subagent's go nowhere", () => {
  const { world, session, prompt } = hostWorld();
  const [own, subagents] = [prompt(), prompt({ subagent: "sub" })];
  for (let count = 0; count < 20; count++) world.message(session.id, `M${count}`);
  for (const { id } of [own, subagents]) world.answer(id, { approve: true });
  world.services.prompts.passOn({ id: own.id, text: "Then lint" });
  world.services.prompts.passOn({ id: subagents.id, text: "Only the library" });
  expect(session.afterTool().replied.result.updates.slice(20)).toMatchObject([{ text: "Then lint" }]);
});

test("with the disk full, a prompt still goes back to its terminal", () => {
  const { world, prompt } = hostWorld();
  world.restart({ failed() {} });
  const { id, call } = prompt({ inTerminal: false });
  world.store.settle = world.store.saveProgress = () => {
    throw new Error("the disk is full");
  };
  world.services.people.dismiss({ ids: [id] });
  expect(call.replied.result.status).toBe("withdrawn");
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

function explained({ world, session }) {
  const asked = session.prompt(choiceSpec());
  world.services.people.explain({ id: asked.id, submission: "e", index: 0, comment: "Why?" });
  world.services.prompts.handOver({ id: asked.id });
  world.confirm(asked.call);
  asked.hook.leave();
  world.clock.advance(MINUTE);
  return asked.id;
}

test("an Explain that the model ignores is closed when its turn ends", () => {
  const host = hostWorld();
  const id = explained(host);
  host.session.event({ type: "stop" });
  expect(host.record(id).progress.thread).toMatchObject([{ closed: true }]);
  expect(host.record(id).outcome).toBeUndefined();
});

test.each([
  ["is bound to the session", 7],
  ["has a parent that popask cannot match", 9],
])("after an Explain the model takes the card over, through an MCP process that %s", (_how, hostPid) => {
  const host = hostWorld();
  const id = explained(host);
  const waiting = host.world.mcp("mcp", hostPid).wait(id, { explanation: "Because." });
  host.world.answer(id, { indices: [1] });
  expect(waiting.replied).toMatchObject({ result: { selection: "B" }, receipt: [{ holder: id }] });
});

test("a permission is never resumed, replayed or told as an update, and is deleted after an hour", () => {
  const { world, prompt } = hostWorld();
  const first = prompt();
  world.answer(first.id, { approve: true });
  first.hook.leave();
  expect(prompt().call.replied).toBeUndefined();
  expect(world.mcp().list().replied.result).toMatchObject({ requests: [], updates: [] });
  world.clock.advance(HOUR - MINUTE);
  expect(world.store.read(first.id)).toBeDefined();
  world.clock.advance(MINUTE);
  expect(world.store.read(first.id)).toBeUndefined();
});

test("the hub refuses a mode or a rule that was not offered, and an Explain that could not reach the model", () => {
  const { world, session, prompt } = hostWorld();
  const { people } = world.services;
  const { id } = prompt({ rules: ["make"] });
  const approve = (hostChoices) =>
    people.answer({ id, submission: "s", answer: { approve: true }, comments: "", files: [], hostChoices });
  expect(() => approve({ mode: 1, rules: [] })).toThrow("not offered");
  expect(() => approve({ mode: 0, rules: [1] })).toThrow("not offered");
  const asked = session.prompt(choiceSpec(), { reachesModel: false });
  expect(() => people.explain({ id: asked.id, submission: "e", index: 0, comment: "" })).toThrow("cannot be explained");
});
