import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { JSONReport } from "@playwright/test/reporter";
import type { JsonTestResults as VitestReport } from "vitest/node";
import { findBrowser, onPath } from "./lib/browser.ts";
import { build } from "./lib/built.ts";
import { run, runBin, scriptArgs } from "./lib/run.ts";

function installFromDebian(name: string): boolean {
  if (process.getuid?.() !== 0 || !onPath("apt-get")) return false;
  const options = { env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  return run("apt-get", ["update", "-qq"], options) && run("apt-get", ["install", "-y", "-qq", name], options);
}

async function ensureBrowser() {
  if (await findBrowser()) return;
  if (runBin("@playwright/test", "playwright", ["install", "chromium", "--no-shell"], { timeout: 180_000 })) return;
  if (installFromDebian("chromium") && (await findBrowser())) return;
  console.error(
    "The tests need a browser. Install Chromium or Google Chrome (on Debian: sudo apt-get install chromium).",
  );
  process.exit(1);
}

const tally = { passed: 0, failed: 0 };

function check(succeeded: boolean): void {
  tally[succeeded ? "passed" : "failed"]++;
}

/** A runner that fails without naming a failed test still counts as one failure. */
function count<Report>(succeeded: boolean, reportFile: string, read: (report: Report) => typeof tally): void {
  const { passed, failed } = existsSync(reportFile)
    ? read(JSON.parse(readFileSync(reportFile, "utf8")))
    : { passed: 0, failed: 1 };
  tally.passed += passed;
  tally.failed += Math.max(failed, succeeded ? 0 : 1);
}

build();
await ensureBrowser();
const reports = mkdtempSync(join(tmpdir(), "popask-reports-"));
const [unit, e2e] = [join(reports, "unit.json"), join(reports, "e2e.json")];

check(runBin("@biomejs/biome", "biome", ["check", "--error-on-warnings", "."]));
check(runBin("typescript", "tsc", []));
check(run(process.execPath, [...scriptArgs("reference.ts"), "--check"]));

const unitFlags = ["run", "--reporter=default", "--reporter=json", `--outputFile.json=${unit}`];
count(runBin("vitest", "vitest", unitFlags), unit, (report: VitestReport) => ({
  passed: report.numPassedTests,
  failed: report.numFailedTests,
}));

const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_NAME: e2e };
count(
  runBin("@playwright/test", "playwright", ["test", "--reporter=list,json"], { env }),
  e2e,
  ({ stats }: JSONReport) => ({
    passed: stats.expected,
    failed: stats.unexpected + stats.flaky,
  }),
);

rmSync(reports, { recursive: true });
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exitCode = tally.failed > 0 ? 1 : 0;
