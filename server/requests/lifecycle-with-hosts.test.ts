import fc from "fast-check";
import { expect, test } from "vitest";
import { choiceSpec, testWorld } from "./test-world.js";

const ACTIONS = [
  ...["type", "prompt", "subagentPrompt", "toolEnds", "ask", "script", "stop", "stop", "clear"],
  ...["answer", "answer", "message", "message", "restart", "tick"],
];
const step = fc.record({ action: fc.constantFrom(...ACTIONS), who: fc.nat(1), which: fc.nat(20) });

/** Two hosts, one with hooks that reach its model and one without, a script, and a person. */
function play(steps) {
  const world = testWorld();
  const hosts = [7, 8].map((pid) => ({ pid, hooksReachModel: pid === 7, cleared: 0, mcp: undefined, waiting: [] }));
  /** For each message and each answer that an agent can come back for, the session that it is meant for. */
  const meantFor = new Map();
  const heard = new Set();
  let others = [];
  let count = 0;

  function begin(host) {
    const { pid, hooksReachModel } = host;
    host.session = world.session(`${pid}-${host.cleared++}`, { pid, hooksReachModel });
    host.session.event({ type: "prompt", text: "Go" });
  }

  function mcpOf(host) {
    host.mcp ??= world.mcp(`mcp${host.pid}`, host.pid);
    return host.mcp;
  }

  function hear(host, call) {
    const { updates = [], ...own } = call.replied.result;
    for (const key of [...updates, own].flatMap(({ text, id, status }) => text ?? (status === "answered" ? id : []))) {
      expect(meantFor.get(key), `${key} goes to its own session`).toBe(host.session.id);
      expect(heard.has(key), `${key} is told once`).toBe(false);
      heard.add(key);
    }
    world.confirm(call);
  }

  /** The hook of each stopped turn leaves or wakes its agent, and a script or a prompt's hook exits with its answer. */
  function react() {
    for (const host of hosts) {
      const ended = host.waiting.filter(({ replied }) => replied);
      host.waiting = host.waiting.filter(({ replied }) => !replied);
      expect(host.waiting.length, "waiting hooks do not pile up").toBeLessThanOrEqual(1);
      for (const { replied, session } of ended.filter(({ replied }) => replied.result.id)) {
        expect(session, "only the current session is woken").toBe(host.session);
        host.session.event({ type: "prompt" });
        hear(host, mcpOf(host).wait(replied.result.id));
      }
    }
    for (const { hook, call } of others.filter(({ call }) => call.replied)) {
      world.confirm(call);
      hook.leave();
    }
    others = others.filter(({ call }) => !call.replied);
  }

  const open = () => world.services.requests.active().filter(({ outcome }) => !outcome);
  const actions = {
    type: ({ session }) => session.event({ type: "prompt", text: "More" }),
    prompt: ({ session, hooksReachModel }) =>
      others.push(session.prompt(choiceSpec(), { inTerminal: hooksReachModel })),
    subagentPrompt: ({ session }) => others.push(session.prompt(choiceSpec(), { subagent: "sub", inTerminal: false })),
    toolEnds(host) {
      host.session.callEnded();
      if (host.hooksReachModel) hear(host, host.session.afterTool());
    },
    ask(host) {
      const call = mcpOf(host).ask(choiceSpec(`Q${++count}`), { blocks: false });
      meantFor.set(call.id, host.session.id);
      hear(host, call);
    },
    script() {
      const hook = world.connect(`script${++count}`, { role: "script" });
      others.push({ hook, call: hook.ask() });
    },
    stop(host) {
      const call = Object.assign(host.session.stop(), { session: host.session });
      meantFor.set(call.card, host.session.id);
      host.waiting.push(call);
    },
    clear(host) {
      host.session.event({ type: "end" });
      begin(host);
    },
    answer(_host, which) {
      const { id, turn } = open()[which % open().length]?.request ?? {};
      if (id) world.answer(id, turn ? { text: "Yes", done: false } : { indices: [0] });
    },
    message(host) {
      const { present, messages } = host.session.view();
      if (!present || messages.length >= 15) return;
      meantFor.set(`M${++count}`, host.session.id);
      world.message(host.session.id, `M${count}`);
    },
    restart() {
      world.restart();
      others = [];
      for (const host of hosts) {
        host.mcp &&= world.mcp(`mcp${host.pid}`, host.pid);
        host.waiting = host.waiting.map(({ session }) => Object.assign(session.waitToWake(), { session }));
      }
    },
    tick: (_host, which) => world.clock.advance(which * 1000),
  };

  function checkInvariants() {
    const { mailboxes, views, people } = world.services;
    for (const { agent } of mailboxes.all().filter((mailbox) => views.agent(mailbox)?.present)) {
      const host = hosts.find(({ session }) => session.id === agent.id);
      const canReceive = Boolean(host && (host.hooksReachModel || host.mcp || host.waiting.length > 0));
      expect(canReceive, "a listed recipient can receive").toBe(true);
    }
    const isNothingOpen = open().every(({ request }) => request.turn);
    if (isNothingOpen) expect(people.mayClose({}), "with nothing open a window may close").toBe(true);
  }

  hosts.forEach(begin);
  for (const { action, who, which } of steps) {
    actions[action](hosts[who], which);
    react();
    react();
    checkInvariants();
  }
  for (const host of hosts) hear(host, mcpOf(host).list());
  const liveIds = hosts.map(({ session }) => session.id);
  const isOwed = (key) => key.startsWith("M") || world.store.read(key)?.outcome?.status === "answered";
  const unheard = [...meantFor].filter(([key, id]) => liveIds.includes(id) && isOwed(key) && !heard.has(key));
  expect(unheard, "a live session has heard all that was meant for it").toEqual([]);
}

test("in any order of prompts, hooks, scripts, subagents and /clear, each session hears only its own, once", () => {
  fc.assert(fc.property(fc.array(step, { maxLength: 50, size: "max" }), play), { numRuns: 300 });
});
