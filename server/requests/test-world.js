import { sessionAgentId } from "../protocol/digest.ts";
import { hookAgent } from "../protocol/records.ts";
import { newSession, nextSession } from "../protocol/session.ts";
import { Services } from "./services.ts";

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
  const sessions = new Map();
  let count = 0;
  const ignore = () => {};

  const world = {
    clock,
    store,
    restart(changes = {}) {
      clock.timers.clear();
      world.services = new Services({
        ...{
          store,
          clock,
          pageMemory,
          promptIds,
          pausedUntil: 0,
          readSessions: () => [...sessions.values()],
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
      const agent = { id, process: id, pid: 1, name: id, project: "/project", role: "mcp", ...more };
      const asker = { opened: [], openWindow: (request) => asker.opened.push(request) };
      const run = (service, method, params) => {
        const call = {
          asker,
          accepted: (id) => Object.assign(call, { id }),
          reply: (replied) => Object.assign(call, { replied }),
        };
        world.services[service][method](call, { agent, blocks: true, opensWindows: true, ...params });
        return call;
      };
      return {
        agent,
        asker,
        ask: (spec = choiceSpec(), params = {}) => run("askers", "ask", { id: `r${++count}`, spec, ...params }),
        wait: (id, params = {}) => run("askers", "wait", { id, ...params }),
        report: (id, status) => run("reports", "report", { id, status }),
        list: () => run("askers", "list", {}),
        hook: (caller) => run("hookDeliveries", "deliver", caller),
        leave: () => world.services.connections.detach(asker),
      };
    },

    /** One session of a host that runs as process `pid`, with what its hooks would do. */
    session(hostId = "s1", { pid = 7, ...more } = {}) {
      const id = sessionAgentId(hostId);
      const identity = { id, hostId, pid, host: "acme", label: "Acme", project: "/project", hooksReachModel: true };
      const change = (fields) => {
        if (fields) sessions.set(id, fields);
        else sessions.delete(id);
        world.services.sessions.refresh();
      };
      const event = (happened) => {
        clock.advance(1);
        const before = sessions.get(id) ?? newSession({ ...identity, ...more }, clock.now());
        change(nextSession(before, happened, clock.now()));
      };
      const hook = () => world.connect(`hook${++count}`, hookAgent(sessions.get(id) ?? identity, 100 + count));
      /** The hook that waits after a turn. Its call gains `replied` when it is to wake the agent or to leave. */
      const waitToWake = (message, canWake = true) => {
        const { at } = sessions.get(id);
        const params = { id: `t${id}${at}`, session: id, at, message, canWake };
        const { asker } = hook();
        asker.desktop = world.desktop;
        const call = { asker, card: params.id, reply: (replied) => Object.assign(call, { replied }) };
        world.services.turns.add(params, asker);
        world.services.wakeUps.wait(call, params);
        return call;
      };
      return {
        id,
        event,
        waitToWake,
        setAskingSince: (askingSince) => change({ ...sessions.get(id), askingSince }),
        stop(message = "Which would you prefer?", how = {}) {
          event({ type: "stop", message, ...how });
          return waitToWake(how.awaitsBackground ? undefined : message);
        },
        prompt(spec, prompt = {}) {
          event({ type: "ask" });
          const asking = hook();
          const topic = spec.kind === "approval" ? "permission" : "question";
          const usual = { session: hostId, topic, call: "make", inTerminal: true, reachesModel: true };
          const call = asking.ask(spec, { prompt: { ...usual, ...prompt } });
          return { hook: asking, call, id: call.id };
        },
        callEnded: (end = "ran") =>
          world.services.prompts.callEnded({ caller: { session: hostId }, call: "make", end }),
        afterTool: () => hook().hook({ session: hostId, projects: ["/project"], hostPid: pid }),
        view: () => world.services.views.agent(world.services.mailboxes.find(id) ?? { agent: { id, role: "session" } }),
      };
    },

    /** The MCP process of the host that runs as `hostPid`. */
    mcp(name = "mcp", hostPid = 7) {
      const connection = world.connect(name, { name: "Acme" });
      world.services.connections.attach(connection.asker, {
        agents: [connection.agent],
        receipts: [],
        doubts: [],
        hostPid,
      });
      return connection;
    },

    /** Confirms that a call's reply reached its model. */
    confirm: ({ asker, replied }, delivered = true) =>
      world.services.connections.confirm(asker, { receipt: replied.receipt, delivered }),
    answer: (id, answer) =>
      world.services.people.answer({ id, answer, submission: `s${++count}`, comments: "", files: [] }),
    message: (agent, text) => world.services.people.message({ agent, text, id: `m${++count}`, files: [] }),
  };
  world.restart();
  return world;
}
