import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { parseSpec } from "../../server/protocol/kinds/index.ts";
import { FORMAT } from "../../server/protocol/stored.ts";
import type { ToolArguments } from "../lib/agent.ts";
import { pageSocket } from "../lib/page-socket.ts";
import { approaches } from "../lib/samples.ts";
import { connect, median, type Rig, type Row } from "./rig.ts";

const SETTLED = 10_000;
/** A hub builds its index by itself, a few seconds after it starts. */
const INDEXED_WITHIN = 8000;

function fill(home: string): void {
  const agent = { id: "a1", process: "a1", role: "mcp", pid: 1, name: "Codex", project: process.cwd() };
  const spec = parseSpec({ ...approaches, kind: "choice", multiple: false });
  for (let count = 0; count < SETTLED; count++) {
    const [id, at] = [`r${count}`, Date.now() - count * 60_000];
    const request = { id, agent, createdAt: at, expiresAt: at, fingerprint: id, images: {} };
    const files = {
      request: { ...request, spec: { ...spec, title: `Question ${count}` } },
      outcome: { status: "answered", answer: { indices: [0] }, at },
      progress: { owner: agent, thread: [], deliveredAt: at },
      draft: { comments: "", files: [], value: { picked: [0], otherText: "" } },
    };
    const folder = join(home, "requests", id);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const [name, record] of Object.entries(files)) {
      writeFileSync(join(folder, `${name}.json`), JSON.stringify({ ...record, format: FORMAT }));
    }
  }
}

async function timed(action: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

/** Each search is for a new word that nothing holds, so that it looks at every request. */
export function decisions(rig: Rig) {
  return rig.withHome<Row[]>(async (home, server) => {
    fill(home.path);
    const [{ client: searcher }, { client: other }] = [await connect(server), await connect(server)];
    const status = (client: typeof other, args: ToolArguments = {}) =>
      client.callTool({ name: "inbox_status", arguments: args });
    await Promise.all([status(searcher), status(other)]);
    const link = spawnSync(process.execPath, [server.script, "url"], { env: server.env, encoding: "utf8" }).stdout;
    const page = await pageSocket(link.trim());
    const [alone, beside, lookUps, searches]: [number[], number[], number[], number[]] = [[], [], [], []];
    for (let count = 0; count < 9; count++) alone.push(await timed(() => status(other)));
    let isIndexing = true;
    const calling = (async () => {
      for (; isIndexing; await delay(10)) beside.push(await timed(() => status(other)));
    })();
    await delay(INDEXED_WITHIN);
    isIndexing = false;
    await calling;
    const first = await timed(() => status(searcher, { query: "quokka" }));
    for (let count = 0; count < 9; count++) {
      lookUps.push(await timed(() => status(searcher, { query: `${count}quokka` })));
      const search = timed(() => page.call("history", { query: `${count}wombat`, page: 0 }));
      beside.push(await timed(() => status(other)));
      searches.push(await search);
    }
    await Promise.all([searcher.close(), other.close(), page.close()]);
    return [
      ["The first search of 10,000 settled requests, 8 s after the hub's start", "ms", first, undefined, { most: 300 }],
      ["An agent's search of them", "ms", median(lookUps), undefined, { most: 300 }],
      ["History's search of them", "ms", median(searches), undefined, { most: 300 }],
      [
        "The most that indexing or a search adds to another agent's call",
        "ms",
        Math.max(...beside) - median(alone),
        undefined,
        { most: 100 },
      ],
    ];
  });
}
