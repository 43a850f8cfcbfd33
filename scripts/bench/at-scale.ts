import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Result } from "../../server/protocol/results.ts";
import type { ToolArguments } from "../lib/agent.ts";
import type { PopaskHome } from "../lib/built.ts";
import { latestHubPid } from "../lib/processes.ts";
import { approaches } from "../lib/samples.ts";
import {
  connect,
  interleave,
  median,
  newPage,
  plainPage,
  type Rig,
  type Row,
  residentMegabytes,
  type Server,
  show,
} from "./rig.ts";

const [OPEN, SETTLED] = [500, 10_000];
const CPU_WINDOW = 180_000;

const stopHub = ({ script, env }: Server) => spawnSync(process.execPath, [script, "stop"], { env });

/** Real requests, asked and withdrawn through the tools. The settled ones are then copies of the first. */
async function fill(home: PopaskHome, server: Server): Promise<void> {
  const { client } = await connect({
    ...server,
    env: { ...server.env, POPASK_BROWSER: "none", POPASK_WAIT_SECONDS: "0.001" },
  });
  const call = async (name: string, args: ToolArguments) =>
    (await client.callTool({ name, arguments: args })).structuredContent as Result;
  const { id = "" } = await call("ask_user", approaches);
  await call("report_result", { id, status: "withdrawn" });
  for (let count = 0; count < OPEN; count++) await call("ask_user", { ...approaches, title: `Open question ${count}` });
  await client.close();
  const requests = join(home.path, "requests");
  const files = readdirSync(join(requests, id)).map((name) => ({
    name,
    text: readFileSync(join(requests, id, name), "utf8"),
  }));
  for (let count = 1; count < SETTLED; count++) {
    mkdirSync(join(requests, `copy${count}`));
    for (const { name, text } of files)
      writeFileSync(join(requests, `copy${count}`, name), text.replace(id, `copy${count}`));
  }
  spawnSync("sync");
  stopHub(server);
}

async function twoQuestions({ browser, chrome }: Rig, server: Server) {
  const [{ client }, page] = [await connect(server), await newPage(browser)];
  await delay(300);
  const first = await show(client, page, chrome);
  await first.submit();
  await delay(300);
  const second = await show(client, page);
  await second.submit();
  await Promise.all([client.close(), page.close()]);
  // The hub notes that the page has gone, so that the next one does not wait for it.
  await delay(200);
  stopHub(server);
  return { cold: first.visible, warm: second.visible };
}

function cpuMilliseconds(pid: number): number {
  const threads = readdirSync(`/proc/${pid}/task`).map((task) =>
    readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8"),
  );
  return threads.reduce((sum, text) => sum + Number.parseInt(text, 10), 0) / 1e6;
}

async function waitingHub({ browser, chrome }: Rig, home: PopaskHome, server: Server) {
  const [{ client }, page] = [await connect(server), await newPage(browser)];
  const question = await show(client, page, chrome);
  const pid = latestHubPid(home.path);
  await delay(5000);
  const memory = residentMegabytes(pid);
  // Start-up's pruning is over by then.
  await delay(10_000);
  const before = cpuMilliseconds(pid);
  await delay(CPU_WINDOW);
  const cpu = ((cpuMilliseconds(pid) - before) / CPU_WINDOW) * 100;
  await question.submit();
  await Promise.all([client.close(), page.close()]);
  return { memory, cpu };
}

export function largeHome(rig: Rig) {
  return rig.withHome<Row[]>(async (home, server) => {
    await fill(home, server);
    const onEmpty = () => rig.withHome((_empty, other) => twoQuestions(rig, other));
    const [large, empty] = await interleave(9, () => twoQuestions(rig, server), onEmpty);
    const hub = await waitingHub(rig, home, server);
    return [
      ["Large home against an empty one, cold", "ms", large.cold, empty.cold, { ratio: 2 }],
      ["Large home against an empty one, warm", "ms", large.warm, empty.warm, { ratio: 2 }],
      ["Hub memory with 500 open requests", "MB", hub.memory, undefined, { most: 120 }],
      ["Hub CPU while waiting", "%", hub.cpu, undefined, { most: 0.1 }],
    ];
  });
}

/** Runs in the page: the time from each key to the end of the frame that shows its result. */
async function timeFilter(input: HTMLInputElement): Promise<number[]> {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const times = [];
  for (const text of ["t", "te", "tem", "tem 4", "tem 42", "tem 4", "tem", "", "x", "", "9", "99", "9", ""]) {
    await new Promise((resolve) => setTimeout(resolve, 150));
    const began = performance.now();
    input.value = text;
    input.dispatchEvent(new Event("input"));
    await frame();
    times.push(performance.now() - began);
  }
  return times;
}

/** Runs in the page: the length of each frame while scrolling from top to bottom. */
async function timeScroll(scroller: HTMLElement): Promise<number[]> {
  const times = [];
  let last = await new Promise<number>(requestAnimationFrame);
  while (scroller.scrollTop + scroller.clientHeight < scroller.scrollHeight - 1) {
    scroller.scrollTop += 200;
    const time = await new Promise<number>(requestAnimationFrame);
    times.push(time - last);
    last = time;
  }
  return times.sort((a, b) => a - b);
}

export function largeCards(rig: Rig) {
  return rig.withHome<Row[]>(async (home, server) => {
    const { client } = await connect({ ...server, env: { ...server.env, POPASK_BROWSER: "none" } });
    const ui = await home.open(await plainPage(rig.browser));
    const options = Array.from({ length: 1000 }, (_, n) => ({
      label: `Template ${n}`,
      description: `Starts a **project** of kind ${n}.`,
    }));
    const asked = client.callTool({ name: "ask_user", arguments: { options } });
    await ui.page.locator(".primary:enabled").waitFor();
    const keys = await ui.page.locator("[type=search]").evaluate(timeFilter);
    await ui.skip();
    await asked;

    const lines = Array.from({ length: 5000 }, (_, n) => `${"+- "[n % 3]}  const value${n} = compute(input, ${n});`);
    const preview = {
      format: "diff",
      body: `--- a/big.ts\n+++ b/big.ts\n@@ -1,3333 +1,3333 @@\n${lines.join("\n")}\n`,
    };
    await client.callTool({ name: "request_approval", arguments: { title: "Apply?", preview, wait: false } });
    await ui.page.locator(".diff").waitFor();
    const frames = await ui.page.locator(".scroll").evaluate(timeScroll);
    await Promise.all([client.close(), ui.page.close()]);
    return [
      ["Filtering 1,000 options, median key", "ms", median(keys), undefined, { most: 50 }],
      ["Filtering 1,000 options, slowest key", "ms", Math.max(...keys), undefined, { most: 50 }],
      [
        "Scrolling a 5,000-line diff, 95th percentile frame",
        "ms",
        frames[Math.floor(frames.length * 0.95)] ?? Number.NaN,
        undefined,
        { most: 34 },
      ],
    ];
  });
}
