import type { WebSocket } from "ws";
import { isToken, newToken } from "../home/credentials.ts";
import { newId } from "../home/disk.ts";
import { dropWhenSilent } from "../protocol/heartbeat.ts";
import { SECOND } from "../protocol/limits.ts";
import { type PageEvent, pageCalls } from "../protocol/page-calls.ts";
import { cardOf } from "./cards.ts";
import { Channel, type Handlers } from "./channel.ts";
import type { Hub } from "./hub.ts";

const HEARTBEAT = 15 * SECOND;

/** Serves a page that has passed the handshake with the ticket or token `credentialId`. */
export function servePage(hub: Hub, socket: WebSocket, credentialId: string, build: string): void {
  const { people, windows, requests, mailboxes, views } = hub.services;
  const page = new Channel<PageEvent>(socket, hub.options.log);

  const byPerson =
    <P, R>(action: (params: P) => R) =>
    (params: P) => {
      windows.notePerson();
      return action(params);
    };

  const handlers: Handlers<typeof pageCalls> = {
    presence: ({ attentive }) => windows.setPage(page, attentive),
    card: (params) => cardOf({ requests, views, store: hub.store }, params),
    answer: byPerson((params) => people.answer(params)),
    explain: byPerson((params) => people.explain(params)),
    dismiss: byPerson((params) => people.dismiss(params)),
    message: byPerson((params) => people.message(params)),
    takeBack: byPerson((params) => people.takeBack(params)),
    mayClose: () => people.mayClose(page),
    history: (params) => hub.history.page(params),
    transcript: (params) => hub.history.transcript(params),
    clearHistory: (params) => hub.history.clear(params),
    sawFailure: ({ id }) => people.sawFailure(id),
    draft: byPerson((params) => {
      const id = people.saveDraft(params);
      hub.broadcast({ event: "draft", id, draft: params.draft }, id === params.id ? page : undefined);
    }),
  };

  // This window was opened because the others are out of sight, so they make way.
  const idle = credentialId.startsWith("w-") ? windows.idlePages() : [];
  for (const other of hub.pages.keys()) if (idle.includes(other)) other.emit({ event: "retire" });

  const pass = newId("", 16);
  hub.pages.set(page, pass);
  // A forwarded port can die without a word, and a dead page must not count as seen.
  dropWhenSilent(socket, HEARTBEAT);
  socket.on("message", (data) => page.receive(data, pageCalls, handlers));
  socket.on("close", () => {
    hub.pages.delete(page);
    hub.options.someoneLeft?.();
    windows.removePage(page, { mayReturn: true });
  });
  page.emit({
    event: "snapshot",
    build,
    pass,
    token: isToken(credentialId) ? undefined : newToken(hub.options.endpoint.secret),
    requests: [...hub.store.unseenFailures(), ...requests.active()].map((record) => views.summary(record)),
    agents: mailboxes.all().flatMap((mailbox) => (mailbox.agent.script ? [] : views.agent(mailbox))),
  });
}
