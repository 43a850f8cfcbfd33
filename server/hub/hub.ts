import type { Endpoint } from "../home/endpoint.ts";
import { HubNews } from "../home/hub-news.ts";
import { isAlive } from "../home/hub-pid.ts";
import { Markers } from "../home/markers.ts";
import type { Build } from "../home/package.ts";
import { promptsFolder } from "../home/paths.ts";
import { readPause } from "../home/pause.ts";
import { liveSessions } from "../home/sessions.ts";
import type { AskerEvent } from "../protocol/asker-calls.ts";
import type { PageEvent } from "../protocol/page-calls.ts";
import { type Agent, agentOf, type RequestRecord } from "../protocol/records.ts";
import { type Clock, wallClock } from "../requests/clock.ts";
import { Services } from "../requests/services.ts";
import type { PageMemory } from "../requests/windows.ts";
import { Authenticator } from "./authenticator.ts";
import type { Channel } from "./channel.ts";
import { Devices } from "./devices.ts";
import { FileStore } from "./file-store.ts";
import { History } from "./history.ts";
import { faultLine, type Log } from "./log.ts";
import { readPageMemory, savePageMemory } from "./page-memory.ts";
import { Phones } from "./phone/phones.ts";

export interface HubOptions {
  home: string;
  endpoint: Endpoint;
  build: Build;
  log: Log;
  /** An asker wants the hub gone. */
  stop(replaced: boolean): void;
  someoneLeft?(): void;
  clock?: Clock;
}

/** The lifecycle on a real disk, and everyone connected to it. */
export class Hub {
  readonly store: FileStore;
  readonly history: History;
  readonly services: Services;
  readonly authenticator: Authenticator;
  readonly devices: Devices;
  readonly phones: Phones;
  readonly news: HubNews;
  readonly askers = new Set<Channel<AskerEvent>>();
  /** Each page, with the pass that lets it upload. */
  readonly pages = new Map<Channel<PageEvent>, string>();
  private readonly changed = new Map<string, RequestRecord>();
  private unsavedPages?: PageMemory;
  private flushing?: NodeJS.Immediate;

  constructor(readonly options: HubOptions) {
    const { home, endpoint, log, clock = wallClock } = options;
    const failed = (error: unknown) => log(faultLine(error));
    this.news = new HubNews(home);
    this.store = new FileStore(home, log);
    this.store.restoreSetAside();
    this.history = new History({
      store: this.store,
      failed,
      isPresent: (agent) => this.services.agents.isPresent(agent),
      isOnItsWay: (id) => this.services.deliveries.isLeased({ type: "answer", holder: id }),
      forgetDeliveredMessages: (agentId) => this.services.mailboxes.forgetDelivered(agentId),
      removed: (ids) => {
        const { requests, mailboxes } = this.services;
        // An answer that is discarded takes its corrections along.
        for (const { request } of requests.active())
          if (ids.includes(request.id)) mailboxes.takeBackCorrections(request.id);
        for (const id of ids) requests.forget(id);
        this.broadcast({ event: "cleared", ids });
      },
    });
    const { secret } = endpoint;
    this.devices = new Devices({ home, secret, now: clock.now, failed });
    this.authenticator = new Authenticator(home, endpoint, this.devices, log);
    this.services = new Services({
      clock,
      isAlive,
      store: this.store,
      pageMemory: readPageMemory(home, endpoint.number),
      readSessions: () => liveSessions(home),
      pausedUntil: readPause(home),
      failed,
      phones: { haveShown: (askedAt) => this.phones.haveShown(askedAt), areNotified: () => this.phones.areNotified() },
      rememberPages: (memory) => {
        this.unsavedPages = memory;
        this.flushSoon();
      },
      requestChanged: (record) => {
        this.history.forget(record.request.id);
        this.changed.set(record.request.id, record);
        this.flushSoon();
      },
      promptIds: new Markers(promptsFolder(home)),
      requestRemoved: (id) => this.history.forget(id),
      agentChanged: (view) => {
        this.history.forget(view.agent.id);
        this.broadcast({ event: "agent", view });
        this.flushSoon();
      },
    });
    this.phones = new Phones({ home, secret, clock, log, devices: this.devices, services: this.services });
  }

  broadcast(event: PageEvent, except?: Channel<PageEvent>): void {
    for (const page of this.pages.keys()) if (page !== except) page.emit(event);
  }

  /** One call often changes a request several times, and pages need only where it ended up. */
  flushSoon(): void {
    this.flushing ??= setImmediate(() => {
      this.flushing = undefined;
      const records = this.pages.size > 0 ? [...this.changed.values()] : [];
      this.changed.clear();
      for (const record of records) this.broadcast({ event: "request", summary: this.services.views.summary(record) });
      try {
        this.phones.notifier.review();
        this.publishNews();
        this.savePages();
      } catch (error) {
        this.options.log(faultLine(error));
      }
    });
  }

  private savePages(): void {
    const memory = this.unsavedPages;
    this.unsavedPages = undefined;
    if (memory) savePageMemory(this.options.home, this.options.endpoint.number, memory);
  }

  /** Whether a session has something to hear, which one of its hooks may come for. */
  get hasNewsForSession(): boolean {
    const { sessions, agents } = this.services;
    return sessions.all().some(({ id }) => this.hasNews(agents.ofSession(id)));
  }

  private hasNews(agent: Agent | undefined): boolean {
    return agent !== undefined && this.services.deliveries.pendingFor(agent).length > 0;
  }

  private publishNews(): void {
    const { agents, prompts, views } = this.services;
    const hasNews =
      prompts.awaitsHost || this.hasNewsForSession || agents.attached().some((agent) => this.hasNews(agent));
    const asked = views.asked().toReversed();
    const since = Object.fromEntries(asked.map((record) => [agentOf(record).id, record.request.createdAt]));
    this.news.publish(hasNews, { pending: asked.length, since });
  }
}
