import assert from "node:assert/strict";
import { execFileSync, type SpawnOptions, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, type WriteFileOptions, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import { messageOf } from "../../server/protocol/errors.ts";
import { builtHelpers, type PopaskHome } from "../lib/built.ts";
import { type ClientName, REAL_CLIENTS } from "./real-clients.ts";
import { startModel } from "./scripted-model.ts";

const { createHome, PopaskPage } = await builtHelpers();

interface Round {
  name: ClientName;
  program: string;
  browser: Browser;
  folder: string;
  holdSeconds: number;
}

type RunningClient = ReturnType<typeof startClient>;

const QUESTION = { title: "Which database?", options: [{ label: "SQLite" }, { label: "Postgres" }] };
const PATIENCE_SECONDS = 120;

/** Nothing connects to these. They only have to arrive where a browser would start. */
const desktopIn = (folder: string) => ({ DISPLAY: ":77", XAUTHORITY: join(folder, "cookie") });

function write(file: string, text: string, options?: WriteFileOptions): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, options);
}

/** Stands in for the browser, and notes what the server would have started it with. */
function recordLaunch(folder: string, home: PopaskHome) {
  const [program, record] = [join(folder, "launcher.sh"), join(folder, "launch.txt")];
  const script = `printf '%s\\n' "$1" "$DISPLAY" "$XAUTHORITY" > '${record}.tmp' && mv '${record}.tmp' '${record}'`;
  write(program, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  write(join(home.path, "config.json"), JSON.stringify({ browser: program }));
  return async (client: RunningClient) => {
    while (!existsSync(record)) {
      assert(!client.hasEnded(), "The client ended, and no window had opened.");
      await delay(100);
    }
    const [url = "", DISPLAY, XAUTHORITY] = readFileSync(record, "utf8").split("\n");
    return { url, desktop: { DISPLAY, XAUTHORITY } };
  };
}

function startClient(program: string, args: string[], options: SpawnOptions) {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  child.on("error", (error) => (output += error.message));
  return {
    child,
    ended: new Promise((resolve) => child.on("close", resolve)),
    hasEnded: () => child.exitCode !== null || child.signalCode !== null,
    output: () => output,
  };
}

async function answer(page: Page, url: string, comment: string, holdSeconds: number): Promise<void> {
  await page.goto(url);
  const ui = new PopaskPage(page);
  await ui.waitForQuestion(QUESTION.title);
  await delay(holdSeconds * 1000);
  await ui.choose("Postgres");
  await ui.comment(comment);
  await ui.submit();
}

/** Installs popask in a new HOME, has the client ask, and answers on the page. Throws unless the answer got back. */
export async function playRound({ name, program, browser, folder, holdSeconds }: Round): Promise<string> {
  const real = REAL_CLIENTS[name];
  const [home, model, page] = await Promise.all([createHome(), startModel(real.api, QUESTION), browser.newPage()]);
  const cwd = join(folder, "project");
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: join(folder, "home"), ...desktopIn(folder) };
  const popask = (...args: string[]) =>
    execFileSync(home.server.command, [...home.server.args, ...args], { env: { ...env, POPASK_HOME: home.path } });
  let client: RunningClient | undefined;
  try {
    mkdirSync(cwd, { recursive: true });
    write(join(env.HOME, real.file), real.config(model.url));
    const launched = recordLaunch(folder, home);
    popask("install", name);
    popask("doctor");

    // The client is not told the home: it must come from the entry.
    const timeout = (PATIENCE_SECONDS + holdSeconds) * 1000;
    client = startClient(program, real.args, { cwd, env: { ...env, ...real.env(model.url) }, timeout });
    const { url, desktop } = await launched(client);
    assert.deepEqual(desktop, desktopIn(folder));

    const comment = randomUUID();
    await answer(page, url, comment, holdSeconds);
    assert.equal(await client.ended, 0, "The client failed.");
    assert.match(model.seen.result ?? "", new RegExp(`Postgres.*${comment}`, "s"));
    assert(client.output().includes(comment), "The client did not print the model's last words.");
    return `called ${model.seen.called}, and had the answer from that one call after ${holdSeconds} s on the page`;
  } catch (error) {
    const output = client?.output() ?? Object(error).stdout ?? "";
    throw new Error(`${messageOf(error)}\nTools offered: ${[...new Set(model.seen.offered)].join(", ")}\n${output}`);
  } finally {
    client?.child.kill();
    model.close();
    await Promise.all([page.close(), home.close()]);
  }
}
