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
const THREAD_IDLE = 60 * SECOND;
const JOBS_REMEMBERED = 8;

let idle: { worker: Worker; ending: NodeJS.Timeout } | undefined;
/** A reload, or a second tab, asks for the same again. */
const remembered = new Map<string, Promise<string[]>>();

function takeWorker(): Worker {
  const worker = idle?.worker ?? new Worker(distFile("markdown-worker.js"));
  clearTimeout(idle?.ending);
  idle = undefined;
  return worker;
}

/** One thread is kept for a while, since the next card is likely to need the same libraries. */
function releaseWorker(worker: Worker): void {
  if (idle) return void worker.terminate();
  worker.unref();
  idle = { worker, ending: setTimeout(() => takeWorker().terminate(), THREAD_IDLE).unref() };
}

/** Each job has a thread to itself, so that a slow card holds up no other. */
async function onThread(job: RenderJob): Promise<string[]> {
  const worker = takeWorker();
  worker.postMessage(job);
  const [html] = await once(worker, "message");
  releaseWorker(worker);
  return html;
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
  // The thread's file can be gone, since npx may replace the folder under a running hub.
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
