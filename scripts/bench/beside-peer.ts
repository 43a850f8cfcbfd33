import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Request } from "@playwright/test";
import { root, runNpm } from "../lib/run.ts";
import {
  connect,
  type Installed,
  interleave,
  newPage,
  type Rig,
  type Row,
  residentMegabytes,
  type Server,
  show,
} from "./rig.ts";

const PEER = "mcp-vibepowerpack";
const ROUNDS = 15;
/** Lets a new tab and a new process come to rest. */
const SETTLE = 700;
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

/** A first question with nothing running but the browser, then a second one. */
async function questions({ browser, chrome }: Rig, server: Server, keepsWindow: boolean) {
  const [{ client }, page] = [await connect(server), await newPage(browser)];
  const finished: Request[] = [];
  page.on("requestfinished", (request) => finished.push(request));
  await delay(SETTLE);
  const first = await show(client, page, chrome);
  // Fetched only now, so that it does not slow what is timed. A response with no body counts as nothing.
  const bodies = await Promise.all(finished.map(async (request) => (await request.response())?.body().catch(() => "")));
  const loaded = bodies.reduce((sum, body) => sum + gzipSync(body ?? "").length, 0) / 1000;
  await first.submit();
  const secondPage = keepsWindow ? page : await newPage(browser);
  await delay(SETTLE);
  const second = await show(client, secondPage, keepsWindow ? undefined : chrome);
  const submit = await second.submit();
  await Promise.all([client.close(), page.close(), secondPage.close()]);
  return { cold: first.visible, warm: second.visible, submit, loaded };
}

export async function besidePeer(rig: Rig): Promise<Row[]> {
  const { ours, peer } = rig.installed;
  const peerServer = {
    script: join(peer.dist, "index.js"),
    env: { MCP_AUTO_CONTINUE_SECONDS: "0", PATH: rig.chrome.bin },
  };
  const inNewHome =
    <T>(measure: (server: Server) => Promise<T>, env?: Server["env"]) =>
    () =>
      rig.withHome((_home, server) => measure({ ...server, env: { ...server.env, ...env } }));
  const [start, peerStart] = await interleave(ROUNDS, inNewHome(idle), () => idle(peerServer));
  const oneTool = await inNewHome(idle, { POPASK_TOOLS: "ask_user" })();
  const [ask, peerAsk] = await interleave(
    ROUNDS,
    inNewHome((server) => questions(rig, server, true)),
    () => questions(rig, peerServer, false),
  );
  return [
    ["Spawn to tools/list answered", "ms", start.startUp, peerStart.startUp, { ratio: 0.6 }],
    ["Memory of an idle MCP process", "MB", start.memory, peerStart.memory, { ratio: 0.9 }],
    ["Call to options visible, window open", "ms", ask.warm, peerAsk.warm, { ratio: 0.25 }],
    ["Call to options visible, no window or hub", "ms", ask.cold, peerAsk.cold, { ratio: 1.5 }],
    ["Submit to tool result", "ms", ask.submit, peerAsk.submit, { ratio: 0.25 }],
    ["Loaded for a plain choice, gzipped", "kB", ask.loaded, peerAsk.loaded, { ratio: 0.5 }],
    ["Installed size", "MB", ours.megabytes, peer.megabytes, { ratio: 0.2 }],
    ["Installed packages", "", ours.packages, peer.packages, { most: 15 }],
    ["tools/list (8 tools; the peer has 2)", "kB", start.list, peerStart.list, { most: 14 }],
    ["tools/list with POPASK_TOOLS=ask_user", "kB", oneTool.list, undefined, { most: 4.5 }],
    ["Largest input schema", "kB", start.largestSchema, undefined, { most: 4.5 }],
  ];
}
