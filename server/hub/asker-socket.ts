import type { WebSocket } from "ws";
import { type AskerEvent, askerCalls } from "../protocol/asker-calls.ts";
import { plainReply } from "../protocol/results.ts";
import * as actions from "../requests/asker-actions.ts";
import type { Asker, Call } from "../requests/waits.ts";
import { Channel, type Handlers, LATER } from "./channel.ts";
import type { Hub } from "./hub.ts";

/** Serves an MCP process, a script or a hook that has passed the handshake. */
export function serveAsker(hub: Hub, socket: WebSocket): void {
  const { desk } = hub;
  const channel = new Channel<AskerEvent>(socket, hub.options.log);
  const asker: Asker = { openWindow: (id) => channel.emit({ event: "open", id }) };
  const calls = new Map<number, Call>();

  const deferred =
    <P>(action: (target: typeof desk, call: Call, params: P) => void) =>
    (params: P, number: number) => {
      const call: Call = {
        asker,
        accepted: (id) => channel.emit({ event: "accepted", call: number, id }),
        reply: (reply) => calls.delete(number) && channel.resolve(number, reply),
        fail: (error) => calls.delete(number) && channel.reject(number, error),
      };
      calls.set(number, call);
      try {
        action(desk, call, params);
      } catch (error) {
        desk.waits.cancel(call);
        call.fail(error);
      }
      return LATER;
    };

  const handlers: Handlers<typeof askerCalls> = {
    attach: (params) => actions.attach(desk, asker, params),
    ask: deferred(actions.ask),
    wait: deferred(actions.wait),
    report: deferred(actions.report),
    list: deferred(actions.list),
    hook: deferred(actions.hook),
    bind: ({ id, session, exclusive }) => desk.roster.bind(id, session, exclusive),
    launchFailed: () => desk.attention.launchFailed(asker),
    stop: ({ replaced }) => hub.options.stop(replaced ?? false),
    cancel({ call: number }) {
      const call = calls.get(number);
      if (!call) return;
      desk.waits.cancel(call);
      call.reply(plainReply());
    },
    receipt({ receipt, delivered }) {
      desk.deliveries.close(receipt, delivered);
      desk.waits.review();
      hub.flushSoon();
    },
  };

  hub.askers.add(channel);
  socket.on("message", (data) => channel.receive(data, askerCalls, handlers));
  socket.on("close", () => {
    hub.askers.delete(channel);
    hub.options.someoneLeft?.();
    actions.detach(desk, asker);
  });
  socket.send(JSON.stringify({ ...hub.options.build, pid: process.pid }));
}
