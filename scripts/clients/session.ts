import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Browser } from "@playwright/test";
import type { readStatus } from "../../server/commands/status.ts";
import { namesIn } from "../../server/home/disk.ts";
import { builtHelpers } from "../lib/built.ts";
import { killHub, recordingLauncher, start } from "../lib/processes.ts";
import type { RealClient } from "./real-client.ts";
import { startModel } from "./scripted-model.ts";
import { startTerminal } from "./terminal.ts";
import { until } from "./until.ts";

const { createHome, PopaskPage } = await builtHelpers();

export interface SessionOptions {
  name: string;
  client: RealClient;
  program: string;
  browser: Browser;
  folder: string;
  /** Flags for `popask install`. */
  flags: string[];
  /** Further arguments for the client. */
  args?: string[];
}

type Status = ReturnType<typeof readStatus>;

export type Session = Awaited<ReturnType<typeof startSession>>;

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** Installs popask in a new HOME, and starts the client there in a terminal, with a scripted model. */
export async function startSession({ name, client, program, browser, folder, flags, args = [] }: SessionOptions) {
  const [home, model, context] = await Promise.all([createHome(), startModel(client.api), browser.newContext()]);
  const project = join(folder, "project");
  // Nothing connects to this display. It only has to arrive where a browser would start.
  const desktop = { DISPLAY: ":77", XAUTHORITY: join(folder, "cookie") };
  const path = `${dirname(process.execPath)}:/usr/bin:/bin`;
  const env = { PATH: path, HOME: join(folder, "home"), LANG: "C.UTF-8", SHELL: "/bin/bash", ...desktop };
  mkdirSync(project, { recursive: true });
  for (const [file, text] of Object.entries(client.files(model.url, project))) write(join(env.HOME, file), text);
  const desktopFile = join(folder, "desktop.txt");
  const launcher = recordingLauncher(folder, `printf '%s %s' "$DISPLAY" "$XAUTHORITY" > '${desktopFile}'`);
  write(join(home.path, "config.json"), JSON.stringify({ browser: launcher.env.POPASK_BROWSER, permission_delay: 0 }));
  const popask = (...args: string[]) =>
    execFileSync(home.server.command, [...home.server.args, ...args], {
      env: { ...env, POPASK_HOME: home.path },
      encoding: "utf8",
    });
  popask("install", client.installAs ?? name, ...flags);
  popask("doctor");
  // The client is not told the home: it must come from what `install` wrote.
  const clientEnv = { ...env, ...client.env(model.url) };
  const terminal = startTerminal(join(folder, "tmux"), [program, ...args, ...client.args], project, clientEnv);

  context.setDefaultTimeout(12_000);
  let page = await context.newPage();
  let opened = 0;

  async function closeWindow(): Promise<void> {
    const earlier = page;
    page = await context.newPage();
    await earlier.close();
  }

  /** Plays the browser too: each link that popask launches takes the place of the window before. */
  async function shows(title: string | RegExp): Promise<boolean> {
    const link = launcher.links()[opened];
    if (link) {
      opened++;
      await closeWindow();
      await page.goto(link);
    }
    return page.locator("main[data-status=pending]").getByRole("heading", { level: 1, name: title }).isVisible();
  }

  return {
    model,
    terminal,
    project,
    closeWindow,
    home: home.path,
    status: (): Status => JSON.parse(popask("status", "--json")),
    /** Opens the page as `popask open` would. */
    async open() {
      await closeWindow();
      await page.goto(await home.url());
      return new PopaskPage(page);
    },
    /** Runs the client a second time, with no terminal and with a model of its own. */
    async runHeadless(headlessArgs: string[]) {
      const own = await startModel(client.api);
      const { done } = start(program, headlessArgs, { cwd: project, env: { ...env, ...client.env(own.url) } });
      return { model: own, done: done.finally(own.close) };
    },
    killHub: () => killHub(home.path),
    hasOpenRequest: () =>
      namesIn(join(home.path, "requests")).some((id) => !existsSync(join(home.path, "requests", id, "outcome.json"))),
    hasLaunched: () => launcher.links().length > 0,
    pageText: () => page.locator("body").innerText(),
    hasPassedDesktop: () => readFileSync(desktopFile, "utf8") === Object.values(desktop).join(" "),
    async card(title: string | RegExp) {
      await until(`the card ${title}`, () => shows(title));
      return new PopaskPage(page);
    },
    async close() {
      terminal.close();
      if (client.stopArgs) await start(program, client.stopArgs, { env: clientEnv }).done;
      model.close();
      await context.close();
      await home.close();
    },
  };
}
