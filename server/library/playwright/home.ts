import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { findHub, runningHub, stopHub } from "../../asker/find-hub.ts";
import { newPageUrl } from "../../home/credentials.ts";
import { distFile } from "../../home/package.ts";
import type {
  ApprovalFields,
  ChoiceFields,
  CommonFields,
  FormFields,
  InboxFields,
} from "../../protocol/result-fields.ts";
import type { McpClient } from "../mcp-client.ts";
import { PopaskPage } from "./page.ts";

/** What an MCP client gets from a tool. */
export interface ToolResult {
  content: { type: string; text?: string; data?: string; mimeType?: string }[];
  structuredContent?: CommonFields & Partial<ChoiceFields & FormFields & ApprovalFields & InboxFields>;
  isError?: boolean;
}

export interface HomeOptions {
  /** The name on the cards of `call`. The default is "Agent". */
  agent?: string;
  /** The agent's project folder. The default is the working directory. */
  project?: string;
}

export interface OpenOptions {
  /** Shows a pointer, and moves and types at a person's speed. A number multiplies that speed. */
  pace?: boolean | number;
}

export interface PopaskHome {
  /** The temporary `POPASK_HOME`. */
  path: string;
  /** Give this to the server, so that it uses this home and opens no window of its own. */
  env: { POPASK_HOME: string; POPASK_BROWSER: string };
  /** How to start the MCP server, in the form that `StdioClientTransport` takes. */
  server: { command: string; args: string[]; env: Record<string, string> };
  /** Calls a tool as an agent would, and waits for as long as it takes. All calls come from one agent. */
  call(tool: string, args?: Record<string, unknown>): Promise<ToolResult>;
  /** Plays Claude Code's own prompt for a tool, such as Bash or ExitPlanMode. Resolves to what its hook decides. */
  prompt(
    tool: string,
    input: Record<string, unknown>,
  ): Promise<{ behavior: "allow" | "deny"; message?: string; updatedInput?: object } | undefined>;
  /** Plays a turn of Claude Code that ends with `message`. Resolves to the reply, as the woken agent reads it. */
  stopTurn(message: string, options?: { task?: string }): Promise<ToolResult | undefined>;
  /** A fresh one-time link to this home's page. Starts the hub if none runs. */
  url(): Promise<string>;
  /** Shows this home's requests in `page`, before or after they are asked. */
  open(page: Page, options?: OpenOptions): Promise<PopaskPage>;
  /** Stops the hub and the agent of `call`, and deletes the home. */
  close(): Promise<void>;
}

/** A script awaits its call after driving the page. If that fails first, its error is the one worth seeing. */
function awaitedLater<T>(result: Promise<T>): Promise<T> {
  result.catch(() => {});
  return result;
}

/** A popask of its own, which shares nothing with the user's. */
export async function createHome({ agent: name = "Agent", project = "." }: HomeOptions = {}): Promise<PopaskHome> {
  const path = await mkdtemp(join(tmpdir(), "popask-"));
  const env = { POPASK_HOME: path, POPASK_BROWSER: "none" };
  const server = { command: process.execPath, args: [distFile("cli.js")], env };
  let agent: Promise<McpClient> | undefined;
  const url = async () => {
    const { socket, endpoint } = await findHub({ home: path, warnings: [] });
    socket.terminate();
    return newPageUrl(endpoint, "l");
  };
  const cwd = resolve(project);
  const closing = new AbortController();
  const session = { session_id: basename(path), cwd, permission_mode: "default" };
  const hook = async (event: object, ...flags: string[]) =>
    (await import("./run-hook.ts")).runHook(server, { ...session, ...event }, flags, closing.signal);
  const startAgent = async () =>
    (await import("../mcp-client.ts")).startMcpClient(name, { ...server, cwd, stderr: "ignore" });
  const call: PopaskHome["call"] = (tool, args = {}) => {
    agent ??= startAgent();
    return awaitedLater(agent.then(({ call }) => call(tool, args) as Promise<ToolResult>));
  };
  const playTurn = async (message: string, task: string) => {
    await hook({ hook_event_name: "UserPromptSubmit", prompt: task }, "--turns");
    const { stderr } = await hook({ hook_event_name: "Stop", last_assistant_message: message }, "--turns");
    const id = /with id "(.+)"/.exec(stderr)?.[1];
    return id === undefined ? undefined : call("await_decision", { id });
  };
  return {
    path,
    env,
    url,
    server,
    call,
    prompt(tool, input) {
      const output = hook({ hook_event_name: "PermissionRequest", tool_name: tool, tool_input: input });
      return awaitedLater(output.then(({ stdout }) => JSON.parse(stdout || "{}").hookSpecificOutput?.decision));
    },
    stopTurn: (message, { task = "" } = {}) => awaitedLater(playTurn(message, task)),
    async open(page, options) {
      await page.goto(await url());
      // The page trades the link's ticket for a token after it loads. Leaving it before that would lock it out.
      await page.waitForURL(({ searchParams }) => !searchParams.has("ticket"));
      return new PopaskPage(page, options);
    },
    async close() {
      closing.abort();
      await (await agent?.catch(() => undefined))?.close();
      const hub = await runningHub(path);
      if (hub) await stopHub(hub);
      await rm(path, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
