import { createServices } from "./services.ts";

function fakeClock() {
  let now = Date.UTC(2027, 0, 15);
  const timers = new Set();
  return {
    timers,
    now: () => now,
    at(time, action) {
      const timer = { time, action };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    /** Moves on with no timer firing, as when a machine sleeps. */
    sleep(span) {
      now += span;
    },
    advance(span) {
      const end = now + span;
      const due = () => [...timers].filter(({ time }) => time <= end).sort((a, b) => a.time - b.time)[0];
      for (let timer = due(); timer; timer = due()) {
        timers.delete(timer);
        now = Math.max(now, timer.time);
        timer.action();
      }
      now = end;
    },
  };
}

function memoryStore() {
  const [records, drafts, mailboxes, active] = [new Map(), new Map(), new Map(), new Set()];
  const files = new Map();
  const secrets = new Map();
  const copy = structuredClone;
  return {
    secrets: {
      names: () => [...secrets.keys()],
      pathOf: (name) => (secrets.has(name) ? name : undefined),
      write: (name, secret) => secrets.set(name, secret),
      remove: (name) => secrets.delete(name),
      read: (name) => secrets.get(name),
    },
    activeIds: () => [...active],
    readActive: (id) => copy(records.get(id)),
    markActive: (id) => active.add(id),
    read: (id) => copy(records.get(id)),
    create(request) {
      records.set(request.id, copy({ request, progress: { owner: request.agent, thread: [] } }));
      active.add(request.id);
    },
    settle(id, outcome) {
      // The real store would keep the first. Here a second try is itself the fault.
      if (records.get(id).outcome) throw new Error(`${id} was settled twice`);
      records.get(id).outcome = copy(outcome);
      return outcome;
    },
    saveProgress: (id, progress) => Object.assign(records.get(id), copy({ progress })),
    retire: (id) => active.delete(id),
    remove: (id) => records.delete(id) && active.delete(id),
    readDraft: (id) => copy(drafts.get(id)),
    saveDraft: (id, draft) => drafts.set(id, copy(draft)),
    unreadMailboxes: () =>
      copy([...mailboxes.values()].filter(({ messages }) => messages.some((each) => !each.deliveredAt))),
    readMailbox: (id) => copy(mailboxes.get(id)),
    saveMailbox: (mailbox) => mailboxes.set(mailbox.agent.id, copy(mailbox)),
    /** The bytes of each attachment, by id. */
    files,
    attachment: (id) => (files.has(id) ? { id } : undefined),
    haveSameBytes: (a, b) => files.get(a.id) === files.get(b.id),
    removeAttachment: (id) => files.delete(id),
  };
}

export const choiceSpec = (title = "Which?") => ({
  kind: "choice",
  multiple: false,
  title,
  options: [{ label: "A", recommended: true }, { label: "B" }, { label: "C" }],
});

/** The lifecycle with a fake clock and disk, for tests. */
export function testWorld({ isAlive = () => false } = {}) {
  const [clock, store] = [fakeClock(), memoryStore()];
  let pageMemory = { pageOpen: false, seenUpTo: 0 };
  const promptIds = new Set();
  let count = 0;
  const ignore = () => {};

  const world = {
    clock,
    store,
    restart(changes = {}) {
      clock.timers.clear();
      world.services = createServices({
        ...{
          store,
          clock,
          pageMemory,
          promptIds,
          pausedUntil: 0,
          requestChanged: ignore,
          requestRemoved: ignore,
          agentChanged: ignore,
        },
        isAlive,
        rememberPages: (memory) => {
          pageMemory = memory;
        },
        failed: (error) => {
          throw error;
        },
        ...changes,
      });
    },

    /** An agent and its connection. Each call returns an object that gains `id` and `replied`. */
    connect(id = "agent", more = {}) {
      const agent = { id, process: id, pid: 1, name: id, project: "/project", ...more };
      const asker = { opened: [], openWindow: (request) => asker.opened.push(request) };
      const run = (method, params) => {
        const call = {
          asker,
          accepted: (id) => Object.assign(call, { id }),
          reply: (replied) => Object.assign(call, { replied }),
        };
        world.services.askers[method](call, { agent, blocks: true, opensWindows: true, ...params });
        return call;
      };
      return {
        agent,
        asker,
        ask: (spec = choiceSpec(), params = {}) => run("ask", { id: `r${++count}`, spec, ...params }),
        wait: (id, params = {}) => run("wait", { id, ...params }),
        report: (id, status) => run("report", { id, status }),
        list: () => run("list", {}),
        hook: (caller) => run("hook", caller),
        leave: () => world.services.askers.detach(asker),
      };
    },

    answer: (id, answer) =>
      world.services.people.answer({ id, answer, submission: `s${++count}`, comments: "", files: [] }),
    message: (agent, text) => world.services.people.message({ agent, text, id: `m${++count}`, files: [] }),
  };
  world.restart();
  return world;
}
