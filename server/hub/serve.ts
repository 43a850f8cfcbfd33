import { watch } from "node:fs";
import type { Server } from "node:http";
import { makeFolder, removePath } from "../home/disk.ts";
import { type Endpoint, latestEndpointNumber } from "../home/endpoint.ts";
import { pidFile } from "../home/hub-pid.ts";
import { placeFile } from "../home/hub-place.ts";
import { distFile, thisBuild } from "../home/package.ts";
import { sessionsFolder } from "../home/paths.ts";
import { awaitsLink } from "../home/printed-links.ts";
import { renderMarkdown } from "../markdown/render.ts";
import { HOUR, SECOND } from "../protocol/limits.ts";
import { type Clock, wallClock } from "../requests/clock.ts";
import { buildApp } from "./app.ts";
import { loadAssets } from "./assets.ts";
import { Hub } from "./hub.ts";
import { faultLine, type Log } from "./log.ts";
import type { PublicPort } from "./phone/public-port.ts";
import { prune } from "./prune.ts";
import { isSuperseded, watchEndpoint } from "./watch-endpoint.ts";

const IDLE_EXIT = 10 * SECOND;
/** Chores wait until the request that started the hub is on screen. */
const CHORES_AFTER = 3 * SECOND;
const WARM_UP_AFTER = 20;
const PRUNE_EVERY = 6 * HOUR;

/** Runs the hub until nobody needs it. Returns the HTTP server to hand connections to. */
export function serve(home: string, endpoint: Endpoint, log: Log, windowOpening: boolean): Server {
  // Everything is on disk already, so there is nothing to wait for.
  const exit = (why: string, { replaced = false } = {}) => {
    try {
      // A line in the log would put a file back into a home that is being deleted.
      if (latestEndpointNumber(home) > 0) log(`stopped: ${why}`);
      // Everything else in the home now belongs to the hub of the later endpoint.
      if (isSuperseded(home, endpoint)) return;
      if (!replaced) {
        // No hub would be there to delete these on time.
        hub.store.secrets.names().forEach(hub.store.secrets.remove);
        hub.services.prompts.dropSettled();
      }
      hub.news.withdraw();
      removePath(placeFile(home));
      removePath(pidFile(home, endpoint.number));
    } finally {
      process.exit(0);
    }
  };
  const stop = (replaced: boolean) => {
    for (const asker of hub.askers) asker.emit({ event: "stopping", replaced });
    exit(replaced ? "a newer version takes over" : "popask stop", { replaced });
  };

  const idle = setTimeout(() => {
    if (hub.askers.size + hub.pages.size > 0) return;
    if (hub.phones.mayCome() || awaitsLink(home) || hub.hasNewsForSession) {
      idle.refresh();
      return;
    }
    exit("idle");
  }, IDLE_EXIT);
  const leaveIfSuperseded = () => {
    if (!isSuperseded(home, endpoint)) return;
    hub.broadcast({ event: "moved" });
    exit("the home has another endpoint, or is gone");
  };
  // After a stall, timers and sockets can be heard before the watch is. So each checks before it touches the home.
  const clock: Clock = {
    now: wallClock.now,
    at: (time, action) =>
      wallClock.at(time, () => {
        leaveIfSuperseded();
        action();
      }),
  };
  const hub = new Hub({ home, endpoint, build: thisBuild(), log, stop, clock, someoneLeft: () => idle.refresh() });
  if (windowOpening) hub.services.windows.noteLaunch();
  const assets = loadAssets(distFile("web"));
  const buildServer = (publicPort?: PublicPort) => {
    const { server, sockets } = buildApp(hub, assets, publicPort);
    sockets.on("connection", (socket) => {
      for (const event of ["message", "close"]) socket.prependListener(event, leaveIfSuperseded);
    });
    return server;
  };
  const server = buildServer();
  hub.phones.start(buildServer);
  log(`started: version ${thisBuild().version}, pid ${process.pid}, port ${endpoint.port}`);

  // The first rendering compiles large patterns. That is better done while the browser is still starting.
  setTimeout(() => renderMarkdown("Warm **up**: `a` https://example.com"), WARM_UP_AFTER);

  watchEndpoint(home, leaveIfSuperseded);

  const removed = (id: string) => {
    hub.services.requests.forget(id);
    hub.history.forget(id);
  };
  const failed = (error: unknown) => log(faultLine(error));
  try {
    makeFolder(sessionsFolder(home));
    watch(sessionsFolder(home), leaveIfSuperseded)
      .on("change", () => hub.services.sessions.refresh())
      .on("error", failed);
  } catch (error) {
    // The sessions are still read at each call, and every few seconds.
    failed(error);
  }
  const chores = () => {
    leaveIfSuperseded();
    prune(hub.store, Date.now(), { removed, failed })
      .then(() => hub.history.buildIndex())
      .catch(failed);
    setTimeout(chores, PRUNE_EVERY);
  };
  setTimeout(chores, CHORES_AFTER);
  process.on("SIGTERM", () => exit("SIGTERM"));
  return server;
}
