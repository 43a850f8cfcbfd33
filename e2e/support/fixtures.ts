import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { createHome } from "popask/playwright";
import { connectAgent } from "../../scripts/lib/agent.ts";
import { hubPids, isRunning, start } from "../../scripts/lib/processes.ts";

export { expect };

export const test = base.extend({
  /** An empty temporary folder. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "popask-test-")));
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above.
  home: async ({}, use) => {
    const home = await createHome();
    await use(home);
    const hubs = hubPids(home.path);
    await home.close();
    await expect.poll(() => hubs.filter(isRunning), "no hub is left behind").toEqual([]);
  },

  startAgent: async ({ home }, use) => {
    const agents = [];
    await use(async (options) => {
      const agent = await connectAgent(home.server, options);
      agents.push(agent);
      return agent;
    });
    await Promise.all(agents.map(({ client }) => client.close()));
  },

  agent: async ({ startAgent }, use) => use(await startAgent()),

  /** The page, connected to the home's hub. */
  ui: async ({ home, page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await use(await home.open(page));
    expect(faults).toEqual([]);
  },

  /** Starts the built command with nothing in its environment but the home, PATH and `env`. */
  popask: async ({ home }, use) => {
    const started = [];
    await use((args, { env = {}, ...options } = {}) => {
      const { command, args: cli } = home.server;
      started.push(
        start(command, [...cli, ...args], { ...options, env: { PATH: process.env.PATH, ...home.env, ...env } }),
      );
      return started.at(-1);
    });
    for (const { child } of started) child.kill("SIGKILL");
    await Promise.all(started.map(({ done }) => done));
  },
});
