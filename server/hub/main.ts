import modules from "node:module";
import { createServer } from "node:net";
import { join } from "node:path";
import { errorCode, namesIn, replaceFile } from "../home/disk.ts";
import { latestEndpointNumber, readEndpoint } from "../home/endpoint.ts";
import { pidFile } from "../home/hub-pid.ts";
import { holdPlace } from "../home/hub-place.ts";
import { distFile } from "../home/package.ts";
import type { StartReport } from "../protocol/hub-start.ts";
import { faultLine, openLog } from "./log.ts";
import { readPageMemory } from "./page-memory.ts";

// The port is the lock: whoever binds it is the hub. It is bound before the rest of the hub is even loaded, so that
// losers leave cheaply and the browser can start meanwhile.
const [home = "", number = "", intent] = process.argv.slice(2);
const endpoint = readEndpoint(home, Number(number));
const log = openLog(home);
const report = (line: StartReport) => process.stdout.write(`${line}\n`);

process.stdout.on("error", () => log("the asker that started this hub has gone"));
process.on("uncaughtException", (error) => {
  log(faultLine(error));
  process.exit(1);
});

const listener = createServer({ allowHalfOpen: true, noDelay: true });

listener.on("error", (error) => report(errorCode(error) === "EADDRINUSE" ? "taken" : `failed: ${error.message}`));

if (!endpoint || endpoint.number !== latestEndpointNumber(home)) report("taken");
else {
  listener.listen({ host: "127.0.0.1", port: endpoint.port, exclusive: true }, () => {
    const giveWay = () => {
      log("stopped: a hub in another container or on another machine has the home");
      process.exit(0);
    };
    if (!holdPlace(home, giveWay)) giveWay();
    // With nothing left from before, the ask that started this hub resumes nothing, and is sure to need a window.
    const isFresh = namesIn(join(home, "active")).length === 0 && !readPageMemory(home, endpoint.number).pageOpen;
    const windowOpening = intent === "window" && isFresh;
    report(windowOpening ? "bound, open a window" : "bound");
    try {
      replaceFile(pidFile(home, endpoint.number), String(process.pid));
    } catch (error) {
      log(faultLine(error));
    }
    // Node has this from 22.1. Its own folder for it is one that all users share, so the cache is kept in the home.
    (modules as { enableCompileCache?(folder: string): void }).enableCompileCache?.(join(home, "compiled"));
    const { serve }: typeof import("./serve.ts") = modules.createRequire(import.meta.url)(distFile("serve.cjs"));
    // Connections wait in the system's queue until this function returns.
    const server = serve(home, endpoint, log, windowOpening);
    listener.on("connection", (socket) => {
      socket.on("error", () => socket.destroy());
      server.emit("connection", socket);
    });
  });
}
