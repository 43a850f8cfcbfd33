import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { connectAgent, type TestAgent } from "../lib/agent.ts";
import { latestHubPid } from "../lib/processes.ts";
import { longestTask, watchTasks } from "./long-tasks.ts";
import { median, plainPage, type Rig, type Row } from "./rig.ts";

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");
const fence = (index: number) =>
  `\`\`\`ts\n${lines(12, (line) => `export const value${line} = compute(input, "${index}");`)}\n\`\`\`\n`;
const changedFiles = (count: number) => lines(count, (index) => `\`src/f${index}.ts\` changed`);

const mixed = [
  lines(12_000, (index) => `- Item **${index}** touches \`src/f${index}.ts\`, and more`),
  `| File | Added | Why |\n|-|-:|-|\n${lines(2000, (index) => `| \`src/f${index}.ts\` | ${index} | Renamed |`)}`,
  lines(300, fence),
].join("\n\n");

type Case = [tool: string, args: object];

const describedBy = (description: string): Case => ["ask_user", { description, options: ["Yes", "No"] }];
const toApprove = (format: string, body: string): Case => ["request_approval", { preview: { format, body } }];
const previews = Array.from({ length: 1000 }, (_, index) => ({ label: `Option ${index}`, preview: fence(index) }));

const CASES: Record<string, Case> = {
  "10,000 lines of changed files": describedBy(changedFiles(10_000)),
  "20,000 lines of changed files": describedBy(changedFiles(20_000)),
  [`${Math.round(mixed.length / 1000)} kB of lists, a table and fences`]: describedBy(mixed),
  "The same as a plan to approve": toApprove("markdown", mixed),
  "The same as exact text to approve": toApprove("text", mixed),
  "The same as a summary for feedback": ["interactive_feedback", { summary: mixed }],
  "1 MB of `[`": describedBy("[".repeat(1_000_000)),
  "490 kB of `![`": describedBy("![".repeat(245_000)),
  "490 kB of `\\`": describedBy("\\".repeat(490_000)),
  "490 kB of `*`": describedBy(`a${"*".repeat(490_000)}`),
  "1,000 options with code previews": ["ask_user", { options: previews }],
};

/** Makes one call after another until `work` is done, and gives the time of each. */
async function timeCalls(agent: TestAgent, work: Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  let working = true;
  const done = work.finally(() => {
    working = false;
  });
  while (working) {
    const began = performance.now();
    await agent.call("inbox_status", {});
    times.push(performance.now() - began);
    await delay(10);
  }
  await done;
  return times;
}

/** What a large request costs the page that shows it, and another agent meanwhile. */
export function largeMarkdown(rig: Pick<Rig, "browser" | "withHome">) {
  return rig.withHome<Row[]>(async (home) => {
    const [asker, bystander] = await Promise.all([connectAgent(home.server), connectAgent(home.server)]);
    const page = await plainPage(rig.browser);
    await page.addInitScript(watchTasks);
    await home.open(page);
    const usual = median(await timeCalls(bystander, longestTask(page)));
    const rows: Row[] = [];
    for (const [name, [tool, args]] of Object.entries(CASES)) {
      const asked = asker.call(tool, { title: name, ...args });
      // A locator would search the whole page on the thread that is being timed.
      const shown = page.waitForFunction(() => document.querySelector("main[data-status=pending]"));
      const longest = shown.then(() => longestTask(page));
      const slowest = Math.max(...(await timeCalls(bystander, longest)));
      rows.push([`${name}, longest page task`, "ms", await longest, undefined, { most: 200 }]);
      rows.push([`${name}, added to another agent's call`, "ms", slowest - usual, undefined, { most: 100 }]);
      await page.evaluate(() =>
        document.querySelector<HTMLElement>('[data-action="Skip"], [data-action="Reject"]')?.click(),
      );
      await asked;
      await longestTask(page);
    }
    await Promise.all([asker.client.close(), bystander.client.close(), page.close()]);
    return rows;
  });
}

const DIAGRAM_CARDS = 24;
const DIAGRAMS = [
  (name: string) => `flowchart TD\n${lines(15, (index) => `${name}${index >> 1} --> ${name}${index + 1}`)}`,
  (name: string) => `sequenceDiagram\n${lines(10, (index) => `${name}->>API: Request ${index}`)}`,
  (name: string) => `stateDiagram-v2\n${lines(6, (index) => `${name}${index} --> ${name}${index + 1}: next`)}`,
  (name: string) => `classDiagram\n${lines(5, (index) => `${name} <|-- Kind${index}`)}`,
  (name: string) => `erDiagram\n${lines(5, (index) => `${name} ||--o{ Table${index} : has`)}`,
  (name: string) => `gantt\n${lines(6, (index) => `${name} ${index} : 2026-01-1${index}, 3d`)}`,
];

function diagramCard(card: number) {
  const options = ["A", "B", "C"].map((label, index) => {
    const diagram = DIAGRAMS[(card + index) % DIAGRAMS.length]?.(`Card${card}${label}`);
    return { label, preview: `\`\`\`mermaid\n${diagram}\n\`\`\`\n\n${fence(card)}` };
  });
  return { title: `Design ${card}`, options };
}

/** The most memory that the hub holds while a person keeps the key for the next card pressed. */
export function manyDiagrams(rig: Pick<Rig, "browser" | "withHome">) {
  return rig.withHome<Row[]>(async (home) => {
    const [agent, page] = [await connectAgent(home.server), await plainPage(rig.browser)];
    await home.open(page);
    const asked = Array.from({ length: DIAGRAM_CARDS }, (_, card) => agent.call("ask_user", diagramCard(card)));
    const allEnded = Promise.allSettled(asked);
    const drawn = (card: number) => page.locator(".diagram svg", { hasText: `Card${card}A` }).waitFor();
    await page.locator(".diagram svg").first().waitFor();
    for (let card = 1; card < DIAGRAM_CARDS; card++) await page.keyboard.press("]", { delay: 30 });
    // On the way back, each card is looked at.
    for (let card = DIAGRAM_CARDS - 1; card >= 0; card--) {
      await drawn(card);
      await page.keyboard.press("[");
    }
    const status = readFileSync(`/proc/${latestHubPid(home.path)}/status`, "utf8");
    const peak = Number(/VmHWM:\s+(\d+)/.exec(status)?.[1]) / 1024;
    await Promise.all([agent.client.close(), page.close(), allEnded]);
    return [
      [`Hub memory at its peak, through ${DIAGRAM_CARDS} cards with diagrams`, "MB", peak, undefined, { most: 250 }],
    ];
  });
}
