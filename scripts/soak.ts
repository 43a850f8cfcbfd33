// Drives many real MCP processes through many requests while killing and stalling the hub and killing the agents,
// with hooks and two browsers' drafts going on beside them, and counts what went wrong.
// Usage: npm run soak [-- SEED [LONG_STALL_SECONDS]]

import { setTimeout as delay } from "node:timers/promises";
import { latestEndpointNumber } from "../server/home/endpoint.ts";
import type { Summary } from "../server/protocol/page-calls.ts";
import type { Result } from "../server/protocol/results.ts";
import { connectAgent, type TestAgent } from "./lib/agent.ts";
import { build, builtHelpers } from "./lib/built.ts";
import { type PageSocket, pageSocket } from "./lib/page-socket.ts";
import { hubPids, isRunning, latestHubPid } from "./lib/processes.ts";
import { openForm } from "./soak/drafts.ts";
import { Prompts } from "./soak/hooks.ts";
import type { Counts } from "./soak/run.ts";

const AGENTS = 20;
const REQUESTS = 600;
const KILL_HUB_EVERY = 15;
const LEAST_HUB_KILLS = 30;
const STALL_CHANCE = 0.2;
/** Once in a run. It outlasts the time after which an asker calls a hub silent. */
const LONG_STALL = Number(process.argv[3] ?? 7) * 1000;
const AGENT_KILL_CHANCE = 0.05;
const CANCEL_CHANCE = 0.1;
const TIME_LIMIT = 15 * 60_000;

build();
const { createHome } = await builtHelpers();
const home = await createHome();

interface Worker {
  project: string;
  agent: TestAgent;
}

let seed = Number(process.argv[2] ?? 1);
function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

/** By request id: what the person picked, and the jobs whose picks the hub has acknowledged. */
const chosen = new Map<string, { index: number; title: string; label: string; project: string }>();
const acknowledged = new Set<string>();
const received = new Set<string>();
const tally = { lost: 0, crossed: 0, invented: 0, "repeated updates": 0, errors: 0, "processes left": 0 };
const events = { "hub kills": 0, "hub stalls": 0, "agent kills": 0, "cancelled calls": 0 };
const agents = new Set<TestAgent>();
const agentPids: number[] = [];
let [started, finished] = [0, 0];
let running = true;
const run = { home, random, goesOn: () => running && finished < REQUESTS };
const prompts = new Prompts(run);

function check(result: Result, project: string, { isUpdate = false, title = "" } = {}): void {
  const { id = "" } = result;
  if (result.status === undefined || result.status === "pending") return;
  const choice = chosen.get(id);
  if (result.status !== "answered" || !choice) tally.invented++;
  else if (result.selection !== choice.label || choice.project !== project || (title && title !== choice.title))
    tally.crossed++;
  if (isUpdate && received.has(id) && !("possibly_repeated" in result)) tally["repeated updates"]++;
  received.add(id);
}

function checkAll(result: Result, project: string, title?: string): Result {
  check(result, project, { title });
  for (const update of result.updates ?? []) {
    if (update.kind === "answer") check(update, project, { isUpdate: true, title: update.title });
  }
  return result;
}

async function newAgent() {
  const agent = await connectAgent(home.server, { env: { POPASK_WAIT_SECONDS: "5" } });
  agents.add(agent);
  agentPids.push(agent.pid);
  return agent;
}

/** Sees one question through to its answer, whatever is killed or cancelled on the way. */
async function job(worker: Worker, number: number) {
  const { project } = worker;
  const title = `Job ${number}`;
  const question = { title, options: [0, 1, 2].map((index) => `${title}/${index}`), project_directory: project };
  let id: string | undefined;
  while (running) {
    const [cancel, fate, { agent }] = [new AbortController(), random(), worker];
    const call = agent.call(id ? "await_decision" : "ask_user", id ? { id, project_directory: project } : question, {
      signal: cancel.signal,
    });
    const outcome = call.catch((error: Error) => error);
    const disturbed =
      fate < AGENT_KILL_CHANCE + CANCEL_CHANCE && !(await Promise.race([outcome, delay(random() * 300)]));
    if (disturbed && fate < AGENT_KILL_CHANCE) {
      events["agent kills"]++;
      await agent.kill();
      worker.agent = await newAgent();
    } else if (disturbed) {
      events["cancelled calls"]++;
      cancel.abort();
    }
    const result = await outcome;
    if (result instanceof Error && !disturbed) {
      tally.errors++;
      console.error(result.message);
    }
    if (result instanceof Error) continue;
    if (checkAll(result, project, title).status !== "pending") return;
    id = result.id;
  }
}

async function work(project: string): Promise<Worker> {
  const worker = { project, agent: await newAgent() };
  while (running && started < REQUESTS) {
    await job(worker, ++started);
    finished++;
  }
  return worker;
}

async function answer(page: PageSocket, summary: Summary) {
  const { id, title, agent, status, kind } = summary;
  // The form stays open, for the two browsers to type in.
  if (status !== "pending" || kind === "form") return;
  await delay(random() * 200);
  if (summary.prompt) return prompts.answer(page, summary);
  const index = chosen.get(id)?.index ?? Math.floor(random() * 3);
  chosen.set(id, { index, title, label: `${title}/${index}`, project: agent.project });
  const reply = await page.call("answer", {
    id,
    submission: "soak",
    answer: { indices: [index] },
    comments: "",
    files: [],
  });
  if (reply.result) acknowledged.add(id);
}

/** Plays the person, over the page's own protocol, and reconnects as the page does. */
async function person() {
  const link = await home.url();
  const { token } = (await pageSocket(link)).snapshot;
  while (running) {
    const page = await pageSocket(link, token).catch(() => delay(30));
    if (!page) continue;
    page.call("presence", { attentive: true });
    for (const summary of page.snapshot.requests) answer(page, summary);
    while (running && page.socket.readyState === page.socket.OPEN) {
      for (const event of page.events.splice(0)) if (event.event === "request") answer(page, event.summary);
      await delay(10);
    }
  }
}

async function stall(pid: number, span: number) {
  process.kill(pid, "SIGSTOP");
  events["hub stalls"]++;
  await delay(span);
  process.kill(pid, "SIGCONT");
}

async function disturbHubs() {
  while (run.goesOn()) {
    await delay(random() * 50);
    if (finished < (events["hub kills"] + 1) * KILL_HUB_EVERY) continue;
    const pid = latestHubPid(home.path);
    if (!isRunning(pid)) continue;
    const isHalfWay = events["hub kills"] === LEAST_HUB_KILLS / 2;
    if (isHalfWay || random() < STALL_CHANCE) {
      await stall(pid, isHalfWay ? LONG_STALL : random() * 800);
      // The hub gets to act on what piled up, so the kill does not hide how it does that.
      await delay(300);
    }
    process.kill(pid, "SIGKILL");
    events["hub kills"]++;
    while (isRunning(pid)) await delay(5);
  }
}

/** Collects what killed agents left behind, as the next agent in each project would. */
async function sweep({ agent, project }: Worker) {
  const { requests = [] } = checkAll(await agent.call("inbox_status", { project_directory: project }), project);
  for (const { id } of requests)
    checkAll(await agent.call("await_decision", { id, project_directory: project }), project);
}

const began = Date.now();
const projects = Array.from({ length: AGENTS }, (_, index) => `/soak/${index}`);
const limit = setTimeout(() => {
  running = false;
}, TIME_LIMIT);
const typeDrafts = await openForm(run);
const answering = person();
const parts: Counts[] = [];
try {
  const [workers, hooks, drafts] = await Promise.all([
    Promise.all(projects.map(work)),
    prompts.drive(),
    typeDrafts(),
    disturbHubs(),
  ]);
  parts.push(hooks, drafts, { done: {}, faults: { "endpoint moves": latestEndpointNumber(home.path) - 1 } });
  for (const worker of workers) await sweep(worker);
} finally {
  running = false;
  clearTimeout(limit);
  await answering;
  await Promise.all([...agents].map(({ client }) => client.close()));
  // A hub that the last kill left starting must be up before it can be stopped.
  await home.url();
  agentPids.push(...hubPids(home.path), ...prompts.pids);
  await home.close();
}

for (let tries = 0; tries < 50 && agentPids.some(isRunning); tries++) await delay(100);
tally.lost = [...acknowledged].filter((id) => !received.has(id)).length;
tally["processes left"] = agentPids.filter(isRunning).length;
const seconds = Math.round((Date.now() - began) / 1000);
const done: Counts["done"] = Object.assign(
  { requests: finished, cards: chosen.size },
  ...parts.map(({ done }) => done),
);
const faults: Counts["faults"] = Object.assign(tally, ...parts.map(({ faults }) => faults));
console.table({ ...done, ...events, ...faults, seconds });
const didEachPart = Boolean(done["prompts decided"] && done["draft edits"]);
const complete = finished === REQUESTS && events["hub kills"] >= LEAST_HUB_KILLS && didEachPart;
process.exitCode = complete && Object.values(faults).every((count) => count === 0) ? 0 : 1;
