// Measures popask beside a peer and at scale, and prints a table. Linux only. docs/benchmarks.md gives the method.
// Usage: npm run bench [-- GROUP...], with the groups that are listed below.

import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { largeCards, largeHome } from "./bench/at-scale.ts";
import { besidePeer, installBoth } from "./bench/beside-peer.ts";
import { bulk } from "./bench/bulk.ts";
import { decisions } from "./bench/decisions.ts";
import { hooks } from "./bench/hooks.ts";
import { largeForm } from "./bench/large-form.ts";
import { largeMarkdown, manyDiagrams } from "./bench/markdown.ts";
import { remote } from "./bench/remote.ts";
import { largeReviews } from "./bench/review.ts";
import { fakeChrome, type Rig, type Row } from "./bench/rig.ts";
import { launchBrowser } from "./lib/browser.ts";
import { build, builtHelpers } from "./lib/built.ts";

build();

const groups: Record<string, (rig: Rig) => Promise<Row[]>> = {
  peer: besidePeer,
  home: largeHome,
  decisions,
  cards: largeCards,
  form: largeForm,
  markdown: largeMarkdown,
  diagrams: manyDiagrams,
  review: largeReviews,
  bulk,
  hook: hooks,
  remote,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(groups);

function tableRow([measure, unit, ours, other, { ratio, most = 0 }]: Row): string {
  const share = ours / (other ?? Number.NaN);
  const amount = (value?: number) => (value === undefined ? "" : `${Number(value.toPrecision(3))} ${unit}`.trim());
  const met = ratio ? share <= ratio : ours <= most;
  if (!met) process.exitCode = 1;
  const target = `${ratio ? `${ratio} ×` : amount(most)}${met ? "" : " (missed)"}`;
  return `| ${measure} | ${amount(ours)} | ${amount(other)} | ${ratio ? `${share.toFixed(2)} ×` : ""} | ${target} |`;
}

const folder = mkdtempSync(join(tmpdir(), "popask-bench-"));
const installed = installBoth(folder);
const { createHome } = await builtHelpers(installed.ours.dist);
const [browser, chrome] = [await launchBrowser(), fakeChrome(folder)];

const withHome: Rig["withHome"] = async (use) => {
  const home = await createHome();
  const env = { ...home.env, POPASK_BROWSER: chrome.program, POPASK_WAIT_SECONDS: "0" };
  try {
    return await use(home, { script: home.server.args[0] ?? "", env });
  } finally {
    await home.close();
  }
};

try {
  console.log(
    `${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}, Chromium ${browser.version()}\n`,
  );
  console.log("| Measure | popask | Compared with | Ratio | At most |\n|---|--:|--:|--:|--:|");
  for (const name of wanted) {
    const group = groups[name];
    if (!group) throw new Error(`${name} is not one of ${Object.keys(groups).join(", ")}.`);
    for (const row of await group({ folder, browser, chrome, installed, withHome })) console.log(tableRow(row));
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
