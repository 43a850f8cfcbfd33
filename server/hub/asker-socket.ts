import type { WebSocket } from "ws";
import { readPause } from "../home/pause.ts";
import { type AskerEvent, askerCalls, PROTOCOL } from "../protocol/asker-calls.ts";
import { InputError } from "../protocol/errors.ts";
import { plainReply } from "../protocol/results.ts";
import { lastSnapshot, noteSource } from "../requests/rounds.ts";
import type { Asker, Call } from "../requests/waits.ts";
import { Channel, type Handlers, LATER, parseFrame } from "./channel.ts";
import { desktopOf } from "./desktop.ts";
import { DesktopLink } from "./desktop-link.ts";
import type { Hub } from "./hub.ts";

const LONGEST_ANSWER_FOR_MODEL = 2000;

const OUTDATED = new InputError(
  "popask was upgraded after this agent started. Ask the person to restart the agent. Its requests and their answers are kept.",
);

/** An asker's first call is `attach`. A command that makes a single call does without it. */
function speaksOtherProtocol(firstFrame: unknown): boolean {
  const { method, params } = Object(parseFrame(firstFrame));
  return method === "attach" && Object(params).protocol !== PROTOCOL;
}

/** Serves an MCP process, a script or a hook that has passed the handshake. */
export function serveAsker(hub: Hub, socket: WebSocket): void {
  const { askers, connections, reports, waits, windows, deliveries, validations } = hub.services;
  const { prompts, turns, wakeUps, hookDeliveries } = hub.services;
  const channel = new Channel<AskerEvent>(socket, hub.options.log);
  const asker: Asker = {
    openWindow: (id) => channel.emit({ event: "open", id }),
    validate: (validation) => channel.emit({ event: "validate", ...validation }),
  };
  const calls = new Map<number, Call>();
  let link: DesktopLink | undefined;

  const deferred =
    <P>(action: (call: Call, params: P) => void) =>
    (params: P, number: number) => {
      const call: Call = {
        asker,
        accepted: (id) => channel.emit({ event: "accepted", call: number, id }),
        reply: (reply) => calls.delete(number) && channel.resolve(number, reply),
        fail: (error) => calls.delete(number) && channel.reject(number, error),
      };
      calls.set(number, call);
      try {
        action(call, params);
      } catch (error) {
        waits.cancel(call);
        call.fail(error);
      }
      return LATER;
    };

  const handlers: Handlers<typeof askerCalls> = {
    attach(params) {
      hub.phones.configure(params.environment);
      asker.desktop = params.desktop && desktopOf(hub, params.desktop);
      return connections.attach(asker, params);
    },
    ask: deferred((call, params) => askers.ask(call, params)),
    lastSnapshot: (params) => lastSnapshot(hub.services.requests, params),
    sourceState: (params) => ({ isOpen: noteSource(hub.services.requests, params), hasPage: hub.pages.size > 0 }),
    wait: deferred((call, params) => askers.wait(call, params)),
    report: deferred((call, params) => reports.report(call, params)),
    list: deferred((call, params) => {
      const { agent, query } = params;
      if (query === undefined) return askers.list(call, params);
      hub.history
        .decisions({ query, projects: [agent.project] }, LONGEST_ANSWER_FOR_MODEL)
        // A call that has ended meanwhile must not take any updates.
        .then(({ decisions }) => [...calls.values()].includes(call) && askers.list(call, params, decisions))
        .catch(call.fail);
    }),
    decisions: (params) => hub.history.decisions(params),
    hook: deferred((call, params) => hookDeliveries.deliver(call, params)),
    callEnded: (params) => prompts.callEnded(params),
    turnEnded: deferred((call, params) => {
      turns.add(params, asker);
      call.accepted(params.id);
      wakeUps.wait(call, params);
    }),
    handOver(params) {
      prompts.handOver(params);
      return plainReply();
    },
    passOn(params) {
      prompts.passOn(params);
      return plainReply();
    },
    bind: (params) => hookDeliveries.bind(params),
    validated: ({ submission, objections }) => validations.receive(submission, objections),
    hasPage: () => hub.pages.size > 0 || windows.linked !== undefined,
    linkDesktop() {
      link ??= new DesktopLink(hub, (message) => channel.emit({ event: "toDesktop", message }));
      link.start();
    },
    fromDesktop: ({ message }) => link?.receive(message),
    launch({ state }) {
      if (state === "started") windows.noteLaunch();
      else if (state === "cancelled") windows.cancelLaunch();
      else windows.launchFailed(asker);
    },
    pauseChanged: () => windows.pauseUntil(readPause(hub.options.home)),
    pair: ({ name, environment }) => hub.phones.pair(name, environment),
    devices: () => hub.devices.list(),
    revoke: ({ name = "", all }) => (all ? hub.devices.revokeAll() : hub.devices.revoke(name)),
    checkPhone: ({ environment }) => hub.phones.check(environment),
    stop: ({ replaced }) => hub.options.stop(replaced ?? false),
    cancel({ call: number }) {
      const call = calls.get(number);
      if (!call) return;
      waits.cancel(call);
      call.reply(plainReply());
    },
    doubt: ({ receipt }) => deliveries.doubt(receipt),
    receipt(params) {
      connections.confirm(asker, params);
      hub.flushSoon();
    },
  };

  hub.askers.add(channel);
  let isOutdated: boolean | undefined;
  socket.on("message", (data) => {
    isOutdated ??= speaksOtherProtocol(data);
    if (isOutdated) return channel.reject(Object(parseFrame(data)).call, OUTDATED);
    return channel.receive(data, askerCalls, handlers);
  });
  socket.on("close", () => {
    hub.askers.delete(channel);
    calls.clear();
    hub.options.someoneLeft?.();
    connections.detach(asker);
    link?.end();
  });
  // An asker makes no call before this greeting, so none is told that a secret is gone while a page still has it.
  hub.services.secrets.restored.then(() => socket.send(JSON.stringify({ ...hub.options.build, pid: process.pid })));
}
