import { execFileSync } from "node:child_process";
import { constants, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListToolsResultSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Browser, Page } from "@playwright/test";
import type { PopaskHome } from "../lib/built.ts";

/** An MCP server's script, and the whole of its environment. */
export interface Server {
  script: string;
  env: Record<string, string>;
}

export interface Installed {
  dist: string;
  megabytes: number;
  packages: number;
}

export interface Rig {
  /** A temporary folder. */
  folder: string;
  browser: Browser;
  chrome: ReturnType<typeof fakeChrome>;
  installed: { ours: Installed; peer: Installed };
  withHome<T>(use: (home: PopaskHome, server: Server) => Promise<T>): Promise<T>;
}

/** The target is a ratio to the other figure, or an amount. */
export type Row = [
  measure: string,
  unit: string,
  ours: number,
  other: number | undefined,
  target: { ratio?: number; most?: number },
];

declare global {
  /** In the page: when each marker was first drawn. */
  var shownAt: Record<string, number>;
}

/** One clock for this process and the page. */
export const now = () => Date.now();

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const [low = Number.NaN, high = low] = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return (low + high) / 2;
}

type Figures<Name extends string> = Record<Name, number>;

function medians<Name extends string>(samples: Figures<Name>[]): Figures<Name> {
  const names = Object.keys(samples[0] ?? {}) as Name[];
  return Object.fromEntries(
    names.map((name) => [name, median(samples.map((sample) => sample[name]))]),
  ) as Figures<Name>;
}

/** Runs two measures in turn, round after round, so that both meet the same noise. The first round only warms up. */
export async function interleave<Name extends string>(
  rounds: number,
  first: () => Promise<Figures<Name>>,
  second: () => Promise<Figures<Name>>,
): Promise<[Figures<Name>, Figures<Name>]> {
  const firsts: Figures<Name>[] = [];
  const seconds: Figures<Name>[] = [];
  for (let round = 0; round <= rounds; round++) {
    firsts.push(await first());
    seconds.push(await second());
  }
  return [medians(firsts.slice(1)), medians(seconds.slice(1))];
}

export function residentMegabytes(pid: number): number {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** Starts a server with nothing in its environment but `env`, and times it up to its tool list. */
export async function connect({ script, env }: Server) {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const args = ["-i", ...variables, process.execPath, script];
  const transport = new StdioClientTransport({ command: "/usr/bin/env", args, stderr: "ignore" });
  const client = new Client({ name: "bench", version: "1" });
  const began = performance.now();
  await client.connect(transport);
  // Not listTools(), which also compiles the output schemas: that is the client's time.
  const { tools } = await client.request({ method: "tools/list" }, ListToolsResultSchema);
  return { client, tools, pid: Number(transport.pid), startUp: performance.now() - began };
}

/** A `google-chrome` that hands its link to the benchmark's running browser. */
export function fakeChrome(folder: string) {
  const [bin, pipe] = [join(folder, "bin"), join(folder, "links")];
  mkdirSync(bin);
  execFileSync("mkfifo", [pipe]);
  writeFileSync(join(bin, "google-chrome"), `#!/bin/sh\necho "$1" > '${pipe}'\n`, { mode: 0o755 });
  const socket = new Socket({ fd: openSync(pipe, constants.O_RDWR | constants.O_NONBLOCK), writable: false }).unref();
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  return {
    program: join(bin, "google-chrome"),
    nextLink: async (): Promise<string> => (await lines.next()).value.replace("--app=", ""),
  };
}

/** Runs in the page: notes when each marker is first in a frame. */
function watch() {
  window.shownAt = {};
  window.close = () => {};
  const check = () => {
    const [marker] = /Marker \d+ /.exec(document.body?.textContent ?? "") ?? [];
    if (!marker || marker in window.shownAt) return;
    window.shownAt[marker] = 0;
    requestAnimationFrame(() => {
      window.shownAt[marker] = Date.now();
    });
  };
  new MutationObserver(check).observe(document, { childList: true, subtree: true, characterData: true });
}

export async function plainPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 680, height: 760 } });
  // tsx wraps each named function in this helper, which the functions sent to the page would miss there.
  await page.addInitScript("globalThis.__name = (named) => named");
  return page;
}

/** A page on which `show` can time a question. */
export async function newPage(browser: Browser): Promise<Page> {
  const page = await plainPage(browser);
  await page.addInitScript(watch);
  return page;
}

let asked = 0;

/** Its first option starts with `marker`, by which a page can tell when it is drawn. */
export function askPlainChoice(client: Client) {
  const marker = `Marker ${++asked} `;
  const options = [`${marker}one`, "Second", "Third"].map((label) => ({
    label,
    description: "A line about this option.",
  }));
  const began = now();
  const answeredAt = client
    .callTool({ name: "ask_user", arguments: { title: "Which one?", options } }, undefined, { timeout: 300_000 })
    .then(now);
  return { marker, began, answeredAt };
}

/** Asks a plain choice and times it to the screen. With `chrome`, the page is first sent to the link that it is given. */
export async function show(client: Client, page: Page, chrome?: Rig["chrome"]) {
  const { marker, began, answeredAt } = askPlainChoice(client);
  if (chrome) await page.goto(await chrome.nextLink(), { waitUntil: "commit" });
  const shownAt = await page.waitForFunction((text) => window.shownAt?.[text], marker, { polling: 100 });
  return {
    visible: Number(await shownAt.jsonValue()) - began,
    async submit() {
      await page.getByText(`${marker}one`).click();
      await page.getByRole("button", { name: "Submit" }).click();
      await answeredAt;
    },
  };
}
