// Serves the page from its source with hot reloading, in front of a real hub that holds one card of every kind.

import { createServer } from "vite";
import { connectAgent, type ToolArguments } from "./lib/agent.ts";
import { build, builtHelpers } from "./lib/built.ts";
import { root } from "./lib/run.ts";
import { explanation, samples } from "./lib/samples.ts";

build();
const { createHome } = await builtHelpers();
const home = await createHome();
const agent = await connectAgent(home.server, { name: "claude-code", env: { POPASK_WAIT_SECONDS: "0" } });
const patience = { timeout: 24 * 60 * 60 * 1000 };
let running = true;

/** Keeps a sample on show: explains when asked, and asks again once it is answered. */
async function keepAsking([tool, args]: [string, ToolArguments]) {
  while (running) {
    let result = await agent.call(tool, args, patience);
    while (result?.status === "pending") {
      const explained = result.reason === "explanation_requested" ? { explanation } : {};
      result = await agent.call("await_decision", { id: result.id, ...explained }, patience);
    }
    if (result) console.log(JSON.stringify(result));
  }
}

const link = new URL(await home.url());
const target = link.origin;
const proxy = { "/page": { target, ws: true }, "/files": { target }, "/mockups": { target } };
const vite = await createServer({ configFile: `${root}/vite.config.ts`, server: { host: "127.0.0.1", proxy } });
await vite.listen();
link.port = new URL(vite.resolvedUrls?.local[0] ?? link).port;
console.log(`Open ${link.href}`);

for (const sample of Object.values(samples))
  keepAsking(sample).catch((error) => running && console.error(error.message));

for (const signal of ["SIGINT", "SIGTERM"]) {
  // Vite would exit at once, before the hub is stopped.
  process.removeAllListeners(signal).on(signal, async () => {
    running = false;
    await agent.client.close();
    await home.close();
    process.exit(0);
  });
}
