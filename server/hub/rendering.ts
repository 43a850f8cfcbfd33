import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { distFile } from "../home/package.ts";
import { plainHtml, type RenderOptions, renderMarkdown } from "../markdown/render.ts";
import type { RenderJob } from "../markdown/render-fully.ts";
import { digest } from "../protocol/digest.ts";
import { SECOND } from "../protocol/limits.ts";
import type { Rendered } from "../protocol/page-calls.ts";

/** Even the worst Markdown of this length takes the hub less time than a thread takes to start. */
const SHORT = 5000;
const NAMED_FENCE = /(```|~~~) *\w/;
/** One slow card holds up no other, and no more threads than this hold a copy of Mermaid. */
const MOST_THREADS = 2;
const THREAD_IDLE = 60 * SECOND;
/** Longer than the time limits of all the steps of a job together. */
const JOB_TIME = 20 * SECOND;
/** Left alone, V8 lets each thread gather tens of megabytes of garbage. */
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 8 };
const JOBS_REMEMBERED = 8;

const idle: { worker: Worker; ending: NodeJS.Timeout }[] = [];
let running = 0;
/** Each of these starts a job that waits for a thread. */
const waiting: (() => void)[] = [];
/** A reload, or a second tab, asks for the same again. */
const remembered = new Map<string, Promise<string[]>>();

function takeWorker(): Worker {
  const kept = idle.pop();
  clearTimeout(kept?.ending);
  return kept?.worker ?? new Worker(distFile("markdown-worker.js"), { resourceLimits: THREAD_LIMITS });
}

/** A thread is kept for a while, since the next card is likely to need the same libraries. */
function keepWorker(worker: Worker): void {
  worker.unref();
  // Threads are taken from the end of the list, so the first has been idle longest.
  idle.push({ worker, ending: setTimeout(() => idle.shift()?.worker.terminate(), THREAD_IDLE).unref() });
}

async function runJob(job: RenderJob): Promise<string[]> {
  const worker = takeWorker();
  try {
    worker.postMessage(job);
    const [html] = await once(worker, "message", { signal: AbortSignal.timeout(JOB_TIME) });
    keepWorker(worker);
    return html;
  } catch (error) {
    await worker.terminate();
    throw error;
  }
}

async function onThread(job: RenderJob): Promise<string[]> {
  if (running < MOST_THREADS) running++;
  else await new Promise<void>((start) => waiting.push(start));
  try {
    return await runJob(job);
  } finally {
    const startNext = waiting.shift();
    if (startNext) startNext();
    else running--;
  }
}

async function htmlFor(job: RenderJob): Promise<string[]> {
  const { texts, options } = job;
  const isShort = texts.reduce((sum, text) => sum + text.length, 0) <= SHORT;
  const here = () => texts.map((text) => (isShort ? renderMarkdown(text, options) : plainHtml(text)));
  if (isShort && !texts.some((text) => NAMED_FENCE.test(text))) return here();

  const key = digest(job);
  const html = remembered.get(key) ?? onThread(job);
  remembered.set(key, html);
  for (const old of [...remembered.keys()].slice(0, -JOBS_REMEMBERED)) remembered.delete(old);
  // A job can run out of time. The thread's file can be gone, since npx may replace the folder under a running hub.
  return html.catch(() => {
    remembered.delete(key);
    return here();
  });
}

/** Renders Markdown without holding up the hub, which serves every agent. */
export async function render(sources: string[], options: RenderOptions): Promise<Rendered> {
  const texts = [...new Set(sources)];
  const html = await htmlFor({ texts, options });
  return texts.map((text, index) => [text, html[index] ?? ""]);
}
