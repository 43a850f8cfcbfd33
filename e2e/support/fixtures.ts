import { test as base, expect } from "@playwright/test";
import { createHome } from "popask/playwright";
import { connectAgent } from "../../scripts/lib/agent.ts";
import { start } from "../../scripts/lib/processes.ts";
import { closeHome, SharedHub } from "./shared-hub.ts";
import { makeFolder, removeFolder } from "./test-folder.ts";

export { expect };

/** A shell command for a launcher, which inherits the variable that names the test's own home. */
export const HANG_UNTIL_TEST_ENDS = 'while [ -d "$POPASK_HOME" ]; do sleep 0.2; done';

export const test = base.extend({
  /** With this, `home` and `agent` are those of `SharedHub`, unless the test's title ends in `@own-hub`. */
  sharesHub: [false, { option: true }],

  workersHub: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const hub = new SharedHub();
      await use(hub);
      await hub.close();
    },
    { scope: "worker" },
  ],

  shared: async ({ sharesHub, workersHub }, use, { tags }) => {
    if (!sharesHub || tags.includes("@own-hub")) return use(undefined);
    await use(await workersHub.take());
    await workersHub.giveBack();
  },

  /** An empty temporary folder. Being automatic, it is made first and so outlasts the fixtures that may write in it. */
  folder: [
    // biome-ignore lint/correctness/noEmptyPattern: as above.
    async ({}, use) => {
      const folder = makeFolder();
      await use(folder);
      await removeFolder(folder);
    },
    { auto: true },
  ],

  home: async ({ shared }, use) => {
    const home = shared?.home ?? (await createHome());
    await use(home);
    if (!shared) await closeHome(home);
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

  agent: async ({ shared, startAgent }, use) => use(shared?.agent ?? (await startAgent())),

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
