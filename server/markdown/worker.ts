// The thread on which the hub renders whatever could be slow.

import { parentPort } from "node:worker_threads";
import { type RenderJob, renderFully } from "./render-fully.ts";

parentPort?.on("message", async (job: RenderJob) => parentPort?.postMessage(await renderFully(job)));
