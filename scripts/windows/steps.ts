// The part of `npm run windows` that runs on Windows' Node. It plays the client, and takes the path of cli.js.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { connectAgent } from "../lib/agent.ts";
import { hubPids, isRunning, killHub, latestHubPid, start } from "../lib/processes.ts";
import { type PersonTask, REPLY_FILE, TASK_FILE } from "./person-task.ts";

const PATIENCE = 90_000;

const cli = process.argv[2] ?? "";
const account = resolve("Zoë 日本語");
const [home, project] = [join(account, ".popask"), join(account, "my project")];
const env: Record<string, string> = {
  ...process.env,
  USERPROFILE: account,
  APPDATA: join(account, "AppData", "Roaming"),
  LOCALAPPDATA: join(account, "AppData", "Local"),
  POPASK_BROWSER: "none",
  POPASK_WAIT_SECONDS: "0",
};
const textIn = (path: string) => (existsSync(path) ? readFileSync(path, "utf8") : "");

async function until<T>(what: string, look: () => T | Promise<T>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await delay(100)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

async function person(task: PersonTask): Promise<void> {
  writeFileSync("task.tmp", JSON.stringify(task));
  renameSync("task.tmp", TASK_FILE);
  const reply = await until(`the person to do ${JSON.stringify(task)}`, () => textIn(REPLY_FILE));
  rmSync(REPLY_FILE);
  assert(reply === "done", reply);
}

async function popask(...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await start(process.execPath, [cli, ...args], { env, timeout: PATIENCE }).done;
  assert.equal(code, 0, `popask ${args.join(" ")} exited with ${code}:\n${stdout}${stderr}`);
  return stdout.trim();
}

/** Runs a line as a client runs a hook. Only the shell is between this process and the hook. */
async function throughShell(line: string, input: object): Promise<string> {
  const options = { env, input: JSON.stringify(input), windowsVerbatimArguments: true, timeout: PATIENCE };
  const { code, stdout, stderr } = await start("cmd.exe", ["/c", line], options).done;
  assert(code === 0 && stderr === "", `${line} exited with ${code}:\n${stderr}`);
  return stdout;
}

mkdirSync(project, { recursive: true });
console.log(`Node ${process.version} on ${process.platform}`);
const agent = await connectAgent({ command: process.execPath, args: [cli], env }, { cwd: project });
const ask = (title: string) => agent.call("ask_user", { title, options: ["Größe", "Jest"] }, { timeout: 2 * PATIENCE });
const [entryFile, settingsFile] = [join(account, ".claude.json"), join(account, ".claude", "settings.json")];

const steps: Record<string, () => Promise<void>> = {
  async "a question, in a home with a space and non-ASCII letters"() {
    const asked = ask("Which runner?");
    await person({ open: await popask("url"), choose: "Größe" });
    assert.equal((await asked).selection, "Größe");
    assert(existsSync(join(home, "requests")), `Nothing was stored in ${home}.`);
  },

  async "a hub kill with a draft on the page"() {
    const asked = ask("Still there?");
    await until("the question", async () => (await agent.call("inbox_status")).pending === 1);
    await person({ open: await popask("url"), comment: "Typed before" });
    const killed = latestHubPid(home);
    killHub(home);
    await until("a new hub", () => latestHubPid(home) !== killed);
    await person({ choose: "Jest" });
    const { selection, comments } = await asked;
    assert.deepEqual({ selection, comments }, { selection: "Jest", comments: "Typed before" });
  },

  async "install, and a server started from its entry"() {
    mkdirSync(dirname(settingsFile), { recursive: true });
    await popask("install", "claude-code", "--hook");
    const { command, args } = JSON.parse(textIn(entryFile)).mcpServers.popask;
    const installed = await connectAgent({ command, args, env });
    await installed.client.close();
    assert(installed.tools.some(({ name }) => name === "ask_user"));
  },

  async "the hook, run through cmd, finds its client and delivers a message"() {
    const { command } = JSON.parse(textIn(settingsFile)).hooks.PostToolUse[0].hooks[0];
    await person({ message: "Check the lock file" });
    await until("the message to reach the hub", () => existsSync(join(home, "news")));
    const event = { hook_event_name: "PostToolUse", tool_name: "Bash", session_id: "s", cwd: project };
    assert.match(await throughShell(command, event), /Check the lock file/);
  },

  async uninstall() {
    await popask("uninstall", "claude-code");
    assert.doesNotMatch(textIn(entryFile) + textIn(settingsFile), /popask|cli\.js/);
  },

  async "a server whose parent has died exits, though its stdin is open"() {
    // The server shares the parent's stdin and stdout, which this process keeps open.
    const program = `const server = require("node:child_process").spawn(process.execPath, [process.argv[1]],
      { detached: true, stdio: "inherit" }); console.error(server.pid);`;
    const { child, output } = start(process.execPath, ["-e", program, cli], { env, input: null });
    // Node would close this pipe when the parent dies.
    const { stdin } = child;
    Object.assign(child, { stdin: null });
    const clientInfo = { name: "check", version: "1" };
    const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
    stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`);
    await until("the server to answer", () => output.stdout && output.stderr);
    child.kill();
    await until("the orphan to exit", () => !isRunning(Number.parseInt(output.stderr, 10)));
  },

  async "popask stop"() {
    await agent.client.close();
    await popask("stop");
    await until("the hub to exit", () => !hubPids(home).slice(-1).some(isRunning));
  },
};

let failures = 0;
for (const [name, step] of Object.entries(steps)) {
  try {
    await step();
    console.log(`ok    ${name}`);
  } catch (error) {
    failures++;
    console.log(`FAIL  ${name}\n${error instanceof Error ? error.stack : error}`);
  }
}
if (failures > 0) console.log(`\nThe server's stderr:\n${agent.stderr()}\nhub.log:\n${textIn(join(home, "hub.log"))}`);
process.exit(failures > 0 ? 1 : 0);
