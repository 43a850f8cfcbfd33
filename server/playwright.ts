import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { findHub, runningHub, stopHub } from "./client/find-hub.ts";
import { newPageUrl } from "./home/credentials.ts";
import { distFile } from "./home/package.ts";

/** The popask page, as a person uses it. Each action waits until its control is ready. */
export class PopaskPage {
  /** The request on show. */
  readonly card: Locator;

  constructor(readonly page: Page) {
    this.card = page.getByRole("main");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  textbox(name: string): Locator {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  option(label: string): Locator {
    const named = { name: label, exact: true };
    return this.card.getByRole("radio", named).or(this.card.getByRole("checkbox", named));
  }

  /** Waits for an open request, with this title if one is given, and returns its title. */
  async waitForQuestion(title?: string | RegExp, options?: { timeout?: number }): Promise<string> {
    const heading = this.page
      .locator("main[data-status=pending]")
      .getByRole("heading", { level: 1, name: title, exact: true });
    await heading.waitFor(options);
    return heading.innerText();
  }

  async choose(...labels: string[]): Promise<void> {
    for (const label of labels) await this.option(label).check();
  }

  /** The options of one question in a form. */
  field(question: string): Locator {
    const named = { name: question, exact: true };
    return this.card.getByRole("radiogroup", named).or(this.card.getByRole("group", named));
  }

  /** Picks Other and types an answer. In a form with several choices, name the question. */
  async other(text: string, question?: string): Promise<void> {
    const scope = question === undefined ? this.card : this.field(question);
    await scope.getByRole("textbox", { name: "Your answer", exact: true }).fill(text);
  }

  async comment(text: string): Promise<void> {
    await this.textbox("Comments").fill(text);
  }

  /** Asks the agent to explain an option, with a question if one is given. */
  async explain(label: string, question?: string): Promise<void> {
    if (question !== undefined) await this.comment(question);
    await this.button(`Explain ${label}`).click();
  }

  async submit(): Promise<void> {
    await this.button("Submit").click();
  }

  async skip(): Promise<void> {
    await this.button("Skip").click();
  }
}

export interface PopaskHome {
  /** The temporary `POPASK_HOME`. */
  path: string;
  /** Give this to the server, so that it uses this home and opens no window of its own. */
  env: { POPASK_HOME: string; POPASK_BROWSER: string };
  /** How to start the MCP server, in the form that `StdioClientTransport` takes. */
  server: { command: string; args: string[]; env: Record<string, string> };
  /** A fresh one-time link to this home's page. Starts the hub if none runs. */
  url(): Promise<string>;
  /** Shows this home's requests in `page`, before or after they are asked. */
  open(page: Page): Promise<PopaskPage>;
  /** Stops the hub and deletes the home. */
  close(): Promise<void>;
}

/** A popask of its own, which shares nothing with the user's. */
export async function createHome(): Promise<PopaskHome> {
  const path = await mkdtemp(join(tmpdir(), "popask-"));
  const env = { POPASK_HOME: path, POPASK_BROWSER: "none" };
  const url = async () => {
    const { socket, endpoint } = await findHub({ home: path, warnings: [] });
    socket.terminate();
    return newPageUrl(endpoint, "l");
  };
  return {
    path,
    env,
    url,
    server: { command: process.execPath, args: [distFile("cli.js")], env },
    async open(page) {
      await page.goto(await url());
      return new PopaskPage(page);
    },
    async close() {
      const hub = await runningHub(path);
      if (hub) await stopHub(hub);
      await rm(path, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
