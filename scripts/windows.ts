// Runs the built command on Windows' Node under Wine. docs/contributing.md says what it needs.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { Page } from "@playwright/test";
import { build as bundle } from "vite";
import { messageOf } from "../server/protocol/errors.ts";
import { launchBrowser, onPath } from "./lib/browser.ts";
import { build, builtHelpers } from "./lib/built.ts";
import { root, run } from "./lib/run.ts";
import { type PersonTask, REPLY_FILE, TASK_FILE } from "./windows/person-task.ts";

const TIME_LIMIT = 8 * 60_000;
const PACKAGE_FOLDER = "pop ask";

function stop(message: string): never {
  console.error(`${message}\nUsage: npm run windows -- [--node PATH_TO_NODE_EXE] [--keep]`);
  process.exit(2);
}

function fetchNode(folder: string): string {
  const from = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"];
  if (!run("micromamba", ["create", "--yes", "--quiet", "--prefix", folder, ...from, "nodejs=20"]))
    throw new Error("micromamba could not fetch Windows' Node. Name one with --node.");
  return join(folder, "node.exe");
}

/** The steps, as one file that Windows' Node can run beside a copy of the package. */
async function copyProgram(folder: string): Promise<void> {
  for (const name of ["dist", "package.json"])
    cpSync(join(root, name), join(folder, PACKAGE_FOLDER, name), { recursive: true });
  await bundle({
    configFile: false,
    logLevel: "warn",
    ssr: { noExternal: true },
    build: {
      ssr: join(root, "scripts/windows/steps.ts"),
      target: "node20",
      outDir: folder,
      emptyOutDir: false,
      rolldownOptions: { output: { entryFileNames: "steps.mjs", codeSplitting: false } },
    },
  });
}

async function actAsPerson(page: Page, { open, choose, comment, message }: PersonTask): Promise<void> {
  const ui = new (await builtHelpers()).PopaskPage(page);
  if (open) await page.goto(open);
  if (comment) await ui.comment(comment);
  if (choose) {
    await ui.choose(choose);
    await ui.submit();
  }
  if (message) {
    await ui.textbox("Message").fill(message);
    await ui.button("Send message").click();
  }
}

/** Node under Wine cannot use a Unix pipe, so its output and its tasks for the person come through files. */
async function playSteps(folder: string, env: NodeJS.ProcessEnv, page: Page): Promise<boolean> {
  const [log, task] = [join(folder, "output.txt"), join(folder, TASK_FILE)];
  const output = openSync(log, "a");
  const wine = spawn(
    "wine",
    ["C:\\check\\node.exe", "C:\\check\\steps.mjs", `C:\\check\\${PACKAGE_FOLDER}\\dist\\cli.js`],
    {
      cwd: folder,
      env,
      stdio: [openSync(log, "r"), output, output],
      timeout: TIME_LIMIT,
    },
  );
  await once(wine, "spawn");
  let printed = 0;
  for (let running = true; running; await delay(100)) {
    running = wine.exitCode === null && wine.signalCode === null;
    const bytes = readFileSync(log);
    process.stdout.write(bytes.subarray(printed));
    printed = bytes.length;
    if (!existsSync(task)) continue;
    const wanted: PersonTask = JSON.parse(readFileSync(task, "utf8"));
    rmSync(task);
    const fault = await actAsPerson(page, wanted).catch(
      async (error) => `${messageOf(error)}\nThe page said: ${await page.locator("body").innerText()}`,
    );
    writeFileSync(join(folder, REPLY_FILE), fault ?? "done");
  }
  if (wine.killed) console.error(`FAIL  The steps did not end in ${TIME_LIMIT / 60_000} minutes.`);
  return wine.exitCode === 0;
}

const { values } = parseArgs({ options: { node: { type: "string" }, keep: { type: "boolean" } } });
if (!onPath("wine")) stop("This needs Wine (on Debian: sudo apt-get install wine wine64).");
if (values.node && !existsSync(values.node)) stop(`There is no ${values.node}.`);
if (!values.node && !onPath("micromamba")) stop("Name Windows' node.exe, or install micromamba to have it fetched.");
build();

const scratch = mkdtempSync(join(tmpdir(), "popask-windows-"));
const prefix = join(scratch, "wine");
const env = {
  PATH: process.env.PATH,
  HOME: scratch,
  // Wine maps file names through the locale.
  LC_ALL: "C.UTF-8",
  WINEPREFIX: prefix,
  WINEDEBUG: "-all",
  // No offer to download .NET or Gecko, and no menu entries.
  WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
};
const browser = await launchBrowser();
try {
  const node = values.node ? resolve(values.node) : fetchNode(join(scratch, "node"));
  console.log("Setting up Wine.");
  execFileSync("wine", ["winecfg", "-v", "win10"], { env, stdio: "ignore", timeout: TIME_LIMIT });
  const folder = join(prefix, "drive_c", "check");
  mkdirSync(folder);
  cpSync(node, join(folder, "node.exe"), { dereference: true });
  await copyProgram(folder);
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  process.exitCode = (await playSteps(folder, env, page)) ? 0 : 1;
} finally {
  await browser.close();
  // Ends the programs of this prefix, and no others.
  if (existsSync(prefix)) run("wine", ["wineboot", "--kill"], { env, stdio: "ignore", timeout: 60_000 });
  // Wine's server saves its registry into the prefix as it leaves.
  if (existsSync(prefix)) run("wineserver", ["--wait"], { env, stdio: "ignore", timeout: 60_000 });
  if (values.keep) console.log(`Kept ${scratch}`);
  else rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
}
