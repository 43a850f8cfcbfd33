import { once } from "node:events";
import { watch } from "node:fs";
import { createServer, type ServerHttp2Stream } from "node:http2";
import { connect } from "node:net";
import { Duplex } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { Connection } from "../asker/connection.ts";
import { findHub } from "../asker/find-hub.ts";
import { newPageUrl } from "../home/credentials.ts";
import { isNewer, thisBuild } from "../home/package.ts";
import { sessionsFolder } from "../home/paths.ts";
import type { Settings } from "../home/settings.ts";
import { SECOND } from "../protocol/limits.ts";
import { type Status, toFarHubSchema } from "../protocol/link.ts";
import { MARK, onMessage, PING_EVERY, SESSION_WINDOW, SETTINGS, sendMessage } from "./pipe.ts";

/** The desktop shows its own copy of the page, so the hub here must have been built with the same one. */
async function reachHub(settings: Settings, pageBuild: string): Promise<Connection> {
  const reached = await findHub(settings);
  const page = await (await fetch(`http://127.0.0.1:${reached.endpoint.port}/`)).text();
  if (page.includes(`data-build="${pageBuild}"`)) return new Connection(reached);
  const { version, builtAt } = isNewer(reached.hub, thisBuild()) ? reached.hub : thisBuild();
  console.log(`\n${MARK} differs ${version} ${builtAt}`);
  process.exit(1);
}

function reportStatus(home: string, readStatus: () => Status, messages: Duplex): void {
  let reported = "";
  const report = () => {
    const status = readStatus();
    if (JSON.stringify(status) !== reported) sendMessage(messages, { type: "status", status });
    reported = JSON.stringify(status);
  };
  // No file changes when an agent's process dies.
  setInterval(report, PING_EVERY);
  report();
  try {
    watch(home, (_event, name) => name === "waiting.json" && report()).on("error", report);
    watch(sessionsFolder(home), report).on("error", report);
  } catch {
    // The system has run out of watches, and the timer has to do.
  }
}

/** Runs on the far machine, and joins its stdio to that machine's hub until the desktop goes. */
export async function serveFarEnd(settings: Settings, pageBuild: string, readStatus: () => Status): Promise<never> {
  let hub = await reachHub(settings, pageBuild);
  const leave = () => process.exit(0);
  // A desktop that has gone to sleep closes nothing.
  const silence = setTimeout(leave, 3 * PING_EVERY);
  const server = createServer({ settings: SETTINGS });
  server.on("session", (session) => {
    session.setLocalWindowSize(SESSION_WINDOW);
    session.on("ping", () => silence.refresh()).on("close", leave);
  });
  server.on("stream", (stream: ServerHttp2Stream, { ":path": path }) => {
    const { endpoint } = hub.reached;
    stream.on("error", () => stream.destroy());
    if (path === "/ticket") {
      hub.tell("launch", { state: "started" });
      const ticket = new URL(newPageUrl(endpoint, "w")).searchParams.get("ticket") ?? "";
      return stream.respond({ ticket }, { endStream: true });
    }
    stream.respond();
    if (path === "/messages") return void server.emit("messages", stream);
    const socket = connect({ host: "127.0.0.1", port: endpoint.port, noDelay: true });
    stream.on("close", () => socket.destroy());
    socket.on("error", () => stream.end());
    // Not `pipeline`, which drops the unsent end of a reply when the hub closes the connection.
    stream.pipe(socket).pipe(stream);
  });
  console.log(`\n${MARK} ready`);
  process.stdin.on("end", leave);
  server.emit("connection", Duplex.from({ readable: process.stdin, writable: process.stdout }));

  const [messages] = await once(server, "messages");
  messages.on("close", leave);
  onMessage(messages, toFarHubSchema, (message) => hub.tell("fromDesktop", { message }));
  reportStatus(settings.home, readStatus, messages);
  for (;;) {
    hub.toDesktop = (message) => sendMessage(messages, message);
    hub.tell("linkDesktop", {});
    await new Promise((resolve) => hub.reached.socket.once("close", resolve));
    // A hub that stopped on purpose is being replaced, and the newer popask should be the one to start the next.
    await delay(hub.stopReason ? 2 * SECOND : 0);
    hub = await reachHub(settings, pageBuild);
  }
}
