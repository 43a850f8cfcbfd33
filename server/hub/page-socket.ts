import { setImmediate as nextTurn } from "node:timers/promises";
import type { WebSocket } from "ws";
import { loadSystem } from "../desktop/load-system.ts";
import { thisMachine } from "../desktop/machine.ts";
import { credential, isPairingTicket } from "../home/credentials.ts";
import { newId } from "../home/disk.ts";
import { pauseForLater } from "../home/pause.ts";
import { digest } from "../protocol/digest.ts";
import { InputError } from "../protocol/errors.ts";
import { CREDENTIAL_REFUSED } from "../protocol/handshake.ts";
import { SECOND } from "../protocol/limits.ts";
import { type PageEvent, pageCalls } from "../protocol/page-calls.ts";
import { askedAt, type Draft } from "../protocol/records.ts";
import { saveEdits } from "../requests/merge-drafts.ts";
import { browserName } from "./browser-name.ts";
import { cardOf } from "./cards.ts";
import { Channel, type Handlers } from "./channel.ts";
import type { Hub } from "./hub.ts";
import { removeStrayFiles } from "./prune.ts";

const HEARTBEAT = 15 * SECOND;

export interface Visitor {
  /** The ticket or token that passed the handshake. */
  credentialId: string;
  /** A token that the browser proved to hold beside its ticket. */
  heldId?: string;
  userAgent?: string;
}

/** Ends a socket whose other end has stopped answering pings. */
function dropWhenSilent(socket: WebSocket): void {
  let answered = true;
  const timer = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  }, HEARTBEAT).unref();
  socket.on("pong", () => {
    answered = true;
  });
  socket.on("close", () => clearInterval(timer));
}

/** Serves a page that has passed the handshake. */
export function servePage(
  hub: Hub,
  socket: WebSocket,
  { credentialId, heldId, userAgent }: Visitor,
  build: string,
): void {
  const { devices, phones } = hub;
  const device = devices.admit(credentialId, browserName(userAgent), heldId);
  const browser = digest(device.id);
  const { people, windows, requests, mailboxes, views } = hub.services;
  const page = new Channel<PageEvent>(socket, hub.options.log);

  const byPerson =
    <P, R>(action: (params: P) => R) =>
    (params: P) => {
      windows.notePerson();
      return action(params);
    };

  const handlers: Handlers<typeof pageCalls> = {
    presence: ({ attentive }) => (device.paired ? phones.setInView(page, attentive) : windows.setPage(page, attentive)),
    confirmShown({ id }) {
      const record = requests.find(id);
      if (record) windows.confirmShown(page, askedAt(record));
    },
    active: () => windows.notePerson(),
    pair() {
      if (device.paired) throw new InputError("Only a browser on the hub's own machine can pair a device.");
      return phones.pair();
    },
    card: (params) => cardOf(hub.services, params),
    answer: byPerson((params) => people.answer(params)),
    correct: byPerson((params) => people.correct(params)),
    explain: byPerson((params) => people.explain(params)),
    dismiss: byPerson(async ({ ids }) => {
      for (const id of ids) {
        people.dismiss({ ids: [id] });
        // Each is a write to disk, and hundreds in a row would hold up every agent.
        await nextTurn();
      }
    }),
    message: byPerson((params) => people.messageOnceKnown(params)),
    takeBack: byPerson((params) => people.takeBack(params)),
    passOn: byPerson(({ agent, id }) => mailboxes.passOn(agent, id)),
    mayClose: () => people.mayClose(page),
    isPaused: () => windows.gate.isPaused,
    later() {
      const { connections, agents } = hub.services;
      windows.pauseUntil(pauseForLater(hub.options.home));
      windows.removePage(page, { mayReturn: false });
      for (const agent of agents.attached()) connections.showAfterPause(agent);
    },
    goToTerminal({ agent }) {
      const terminal = hub.services.sessions.find(agent)?.terminal;
      if (device.paired) throw new InputError("Only a browser on the hub's own machine can go to a terminal.");
      if (!terminal) throw new InputError("That agent's terminal is not known.");
      return loadSystem().goToTerminal(thisMachine(), terminal);
    },
    history: (params) => hub.history.page(params),
    transcript: (params) => hub.history.transcript(params),
    async clearHistory(params) {
      const count = await hub.history.clear(params);
      if (!params.countOnly) await removeStrayFiles(hub.store, Date.now());
      return count;
    },
    sawFailure: ({ id }) => people.sawFailure(id),
    draft: byPerson((params) => {
      const saved = (id: string, draft: Draft) => {
        hub.history.forget(id);
        hub.broadcast({ event: "draft", id, draft }, id === params.id ? page : undefined);
      };
      return saveEdits({ requests, store: hub.store, saved }, params, browser);
    }),
  };

  // This window was opened because the others are out of sight, so they make way.
  const outOfSight = [...hub.pages.keys()].filter((other) => windows.isOutOfSight(other));
  if (credentialId.startsWith("w-")) for (const other of outOfSight) other.emit({ event: "retire" });

  if (isPairingTicket(credentialId)) hub.broadcast({ event: "paired", name: device.name });

  const pass = newId("", 16);
  hub.pages.set(page, pass);
  // A forwarded port can die without a word, and a dead page must not count as seen.
  dropWhenSilent(socket);
  socket.on("message", (data) => page.receive(data, pageCalls, handlers));
  const leave = () => {
    hub.pages.delete(page);
    hub.options.someoneLeft?.();
    phones.setInView(page, false);
    windows.removePage(page, { mayReturn: true });
  };
  const disconnect = devices.connect(device, () => {
    // A revoked page may ignore the request to close, so it is neither heard nor told anything from here on.
    socket.removeAllListeners("message").close(CREDENTIAL_REFUSED);
    leave();
  });
  socket.on("close", () => {
    disconnect();
    leave();
  });
  page.emit({
    event: "snapshot",
    build,
    pass,
    devicePass: device.paired ? phones.passFor(device) : undefined,
    token: credentialId === device.id ? undefined : credential(hub.options.endpoint.secret, device.id),
    canPair: !device.paired && phones.isSetUp,
    requests: [...hub.store.unseenFailures(), ...requests.active()].map((record) => views.summary(record)),
    agents: mailboxes.all().flatMap((mailbox) => views.agent(mailbox) ?? []),
  });
}
