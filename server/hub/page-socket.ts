import type { WebSocket } from "ws";
import { isToken, newToken } from "../home/credentials.ts";
import { newId } from "../home/disk.ts";
import { dropWhenSilent } from "../protocol/heartbeat.ts";
import { SECOND } from "../protocol/limits.ts";
import { type PageEvent, pageCalls } from "../protocol/page-calls.ts";
import * as actions from "../requests/person-actions.ts";
import { cardOf } from "./cards.ts";
import { Channel, type Handlers } from "./channel.ts";
import type { Hub } from "./hub.ts";

const HEARTBEAT = 15 * SECOND;

/** Serves a page that has passed the handshake with the ticket or token `credentialId`. */
export function servePage(hub: Hub, socket: WebSocket, credentialId: string, build: string): void {
  const { desk } = hub;
  const page = new Channel<PageEvent>(socket, hub.options.log);

  const byPerson =
    <P, R>(action: (target: typeof desk, params: P) => R) =>
    (params: P) => {
      desk.lastSignOfPerson = desk.clock.now();
      return action(desk, params);
    };

  const handlers: Handlers<typeof pageCalls> = {
    presence: ({ attentive }) => desk.attention.setPage(page, attentive),
    card: (params) => cardOf(desk, params),
    answer: byPerson(actions.answer),
    explain: byPerson(actions.explain),
    dismiss: byPerson(actions.dismiss),
    message: byPerson(actions.message),
    takeBack: byPerson(actions.takeBack),
    mayClose: () => actions.mayClose(desk, page),
    history: (params) => hub.history.page(params),
    clearHistory: ({ project }) => hub.history.clear(desk.ledger, project),
    draft: byPerson((_desk, params) => {
      const id = actions.saveDraft(desk, params);
      hub.broadcast({ event: "draft", id, draft: params.draft }, id === params.id ? page : undefined);
    }),
  };

  // This window was opened because the others are out of sight, so they make way.
  const idle = credentialId.startsWith("w-") ? desk.attention.idlePages() : [];
  for (const other of hub.pages.keys()) if (idle.includes(other)) other.emit({ event: "retire" });

  const pass = newId("", 16);
  hub.pages.set(page, pass);
  // A forwarded port can die without a word, and a dead page must not count as seen.
  dropWhenSilent(socket, HEARTBEAT);
  socket.on("message", (data) => page.receive(data, pageCalls, handlers));
  socket.on("close", () => {
    hub.pages.delete(page);
    hub.options.someoneLeft?.();
    desk.attention.removePage(page, { mayReturn: true });
  });
  page.emit({
    event: "snapshot",
    build,
    pass,
    token: isToken(credentialId) ? undefined : newToken(hub.options.endpoint.secret),
    requests: desk.ledger.active().map((record) => desk.summary(record)),
    agents: desk.roster.all().flatMap((mailbox) => (mailbox.agent.script ? [] : desk.agentView(mailbox))),
  });
}
