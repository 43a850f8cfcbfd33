import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Page } from "@playwright/test";
import { root, runNpm } from "../lib/run.ts";
import { type Desktop, startDesktop } from "./real-windows.ts";
import {
  askPlainChoice,
  connect,
  type Installed,
  interleave,
  median,
  type Rig,
  type Row,
  residentMegabytes,
  type Server,
} from "./rig.ts";

const PEER = "mcp-vibepowerpack";
const ROUNDS = 15;
/** Lets a new tab and a new process come to rest. */
const SETTLE = 700;
const FOLLOW_UP_AFTER = 3000;
const WINDOW_ROUNDS = 7;
const kilobytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value)) / 1000;

function install(folder: string, name: string, source: string): Installed {
  const cwd = join(folder, `installed-${name}`);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), "{}");
  if (!runNpm(["install", "--prefix", cwd, "--ignore-scripts", "--silent", source], { cwd }))
    throw new Error(`${source} did not install.`);
  const modules = join(cwd, "node_modules");
  return {
    dist: join(modules, name, "dist"),
    megabytes: Number.parseInt(execFileSync("du", ["-sk", modules], { encoding: "utf8" }), 10) / 1024,
    packages: Object.keys(JSON.parse(readFileSync(join(modules, ".package-lock.json"), "utf8")).packages).length,
  };
}

export function installBoth(folder: string): Rig["installed"] {
  runNpm(["pack", "--ignore-scripts", "--silent", "--pack-destination", folder], { stdio: "ignore" });
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return {
    ours: install(folder, "popask", join(folder, `popask-${version}.tgz`)),
    peer: install(folder, PEER, `${PEER}@1.2.10`),
  };
}

async function idle(server: Server) {
  const { client, tools, pid, startUp } = await connect(server);
  await delay(500);
  const memory = residentMegabytes(pid);
  await client.close();
  return {
    startUp,
    memory,
    list: kilobytes(tools),
    largestSchema: Math.max(...tools.map((tool) => kilobytes(tool.inputSchema))),
  };
}

/** Asks a plain choice, times it to the screen, answers it, and times the click to the tool's result. */
async function round(desktop: Desktop, client: Client, whileShown = async (_page: Page) => {}) {
  const { marker, began, answeredAt } = askPlainChoice(client);
  const { at, page } = await desktop.shown(marker);
  await whileShown(page);
  await page.getByText(`${marker}one`).click();
  // The window may close before the click has been reported as done.
  const clicked = page
    .getByRole("button", { name: "Submit" })
    .click()
    .catch(() => {});
  const resultAt = await answeredAt;
  await clicked;
  return { visible: at - began, submit: resultAt - desktop.lastClickAt() };
}

/** The files that a page has loaded, in kilobytes once gzipped. */
async function loadedBy(page: Page): Promise<number> {
  await delay(SETTLE);
  const addresses = await page.evaluate(() => {
    const resources = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
    const files = resources.filter(({ initiatorType }) => !["fetch", "beacon"].includes(initiatorType));
    return [location.href, ...files.map(({ name }) => name)];
  });
  const bodies = await Promise.all(addresses.map(async (address) => (await fetch(address)).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
}

/** A first question with nothing running but the browser, then a second one. */
async function questions(desktop: Desktop, server: Server) {
  const { client } = await connect({ ...server, env: { ...server.env, ...desktop.env } });
  await delay(SETTLE);
  let loaded = 0;
  const first = await round(desktop, client, async (page) => {
    loaded = await loadedBy(page);
  });
  await delay(FOLLOW_UP_AFTER);
  const second = await round(desktop, client);
  await client.close();
  await desktop.closeWindows();
  return { first: first.visible, second: second.visible, submit: second.submit, loaded };
}

/** Starts and stops a hub, so that the home has what every home has but on its first day: an endpoint and a cache. */
function usedBefore(server: Server): Server {
  for (const command of ["devices", "stop"])
    execFileSync(process.execPath, [server.script, command], { env: server.env });
  return server;
}

/** How long a new process takes to load the check of the idle time, and to run it. */
function idleCheck({ env }: Desktop, dist: string): number {
  const program = `const began = performance.now();
    require(process.argv[1]).idleTime({ platform: "linux", env: process.env, ownFiles: () => [] })
      .then((idle) => console.log(idle === "unknown" ? NaN : performance.now() - began));`;
  const run = () =>
    Number(execFileSync(process.execPath, ["-e", program, join(dist, "desktop.cjs")], { env, encoding: "utf8" }));
  return median(Array.from({ length: ROUNDS }, run));
}

export async function besidePeer(rig: Rig): Promise<Row[]> {
  const { ours, peer } = rig.installed;
  const peerServer = {
    script: join(peer.dist, "index.js"),
    env: { MCP_AUTO_CONTINUE_SECONDS: "0" },
  };
  const inNewHome =
    <T>(measure: (server: Server) => Promise<T>, env?: Server["env"]) =>
    () =>
      rig.withHome((_home, server) => measure({ ...server, env: { ...server.env, ...env } }));
  const [start, peerStart] = await interleave(ROUNDS, inNewHome(idle), () => idle(peerServer));
  const oneTool = await inNewHome(idle, { POPASK_TOOLS: "ask_user" })();
  const desktop = await startDesktop(rig.folder);
  const checkTime = idleCheck(desktop, ours.dist);
  const [ask, peerAsk] = await interleave(
    WINDOW_ROUNDS,
    inNewHome((server) => questions(desktop, usedBefore(server)), { POPASK_BROWSER: "" }),
    () => questions(desktop, peerServer),
  ).finally(desktop.close);
  return [
    ["Spawn to tools/list answered", "ms", start.startUp, peerStart.startUp, { ratio: 0.6 }],
    ["Memory of an idle MCP process", "MB", start.memory, peerStart.memory, { ratio: 0.95 }],
    ["First question, no hub, real window", "ms", ask.first, peerAsk.first, { ratio: 1 }],
    ["A question with the hub running and no window", "ms", ask.second, peerAsk.second, { ratio: 0.9 }],
    ["The check of the idle time, under X11", "ms", checkTime, undefined, { most: 30 }],
    ["Submit to tool result", "ms", ask.submit, peerAsk.submit, { ratio: 0.25 }],
    ["Loaded for a plain choice, gzipped", "kB", ask.loaded, peerAsk.loaded, { most: 40 }],
    ["Installed size", "MB", ours.megabytes, peer.megabytes, { most: 8.5 }],
    ["Installed packages", "", ours.packages, peer.packages, { most: 15 }],
    ["tools/list (8 tools; the peer has 2)", "kB", start.list, peerStart.list, { most: 12 }],
    ["tools/list with POPASK_TOOLS=ask_user", "kB", oneTool.list, undefined, { most: 4.5 }],
    ["Largest input schema", "kB", start.largestSchema, undefined, { most: 4.5 }],
  ];
}
