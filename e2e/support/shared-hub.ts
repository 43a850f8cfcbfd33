import { expect } from "@playwright/test";
import { createHome } from "popask/playwright";
import { connectAgent } from "../../scripts/lib/agent.ts";
import { pageSocket } from "../../scripts/lib/page-socket.ts";
import { hubPids, isRunning } from "../../scripts/lib/processes.ts";

export async function closeHome(home) {
  const hubs = hubPids(home.path);
  await home.close();
  await expect.poll(() => hubs.filter(isRunning), "no hub is left behind").toEqual([]);
}

async function startHubAndAgent() {
  const home = await createHome();
  const agent = await connectAgent(home.server);
  await agent.call("inbox_status");
  return { home, agent };
}

/** Withdraws what is open and clears History. Returns whether that left the hub as good as new. */
async function tidy({ home, agent }) {
  if (!isRunning(agent.pid)) return false;

  const page = await pageSocket(await home.url());
  const open = page.snapshot.requests.filter(({ status }) => status === "pending");
  for (const { id } of open.filter((request) => request.agent.pid === agent.pid))
    await agent.call("report_result", { id, status: "withdrawn" });
  await page.call("dismiss", { ids: open.map(({ id }) => id) });
  // This collects whatever was on its way to the agent.
  await agent.call("inbox_status");
  for (const uncollected of [true, false]) {
    const counted = await page.call("clearHistory", { uncollected, countOnly: true });
    await page.call("clearHistory", { uncollected, ids: counted.result.ids });
  }
  const history = await page.call("history", { query: "", page: 0 });
  await page.close();

  const next = await pageSocket(await home.url());
  await next.close();
  const { requests, agents } = next.snapshot;
  const messages = agents.flatMap((view) => view.messages);
  return history.result.total === 0 && requests.length === 0 && agents.length === 1 && messages.length === 0;
}

/**
 * A hub with one idle agent, which a worker's tests use in turn, since starting the two costs as much as a short test.
 * Whenever a test leaves something that a new page would show, the next test gets new ones.
 */
export class SharedHub {
  running = undefined;

  async take() {
    this.running ??= await startHubAndAgent();
    return this.running;
  }

  async giveBack() {
    if (!(await tidy(this.running))) await this.close();
  }

  async close() {
    if (!this.running) return;
    const { home, agent } = this.running;
    this.running = undefined;
    await agent.client.close();
    await closeHome(home);
  }
}
