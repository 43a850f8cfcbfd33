import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { hubPids, isRunning, start } from "../scripts/lib/processes.ts";
import { expect, test } from "./support/fixtures.ts";
import { impatient, runner } from "./support/samples.ts";

const bytes = (value) => Buffer.byteLength(JSON.stringify(value));

test("the tool list is plain, small, and starts no hub", async ({ agent, startAgent, home }) => {
  expect(agent.tools).toHaveLength(8);
  expect(bytes(agent.tools)).toBeLessThan(14_000);
  expect(JSON.stringify(agent.tools)).not.toMatch(
    /\$ref|"type":\[|"null"|additionalProperties|"(min|max)(imum|Items|Length)"/,
  );
  for (const tool of agent.tools) {
    expect(bytes(tool.inputSchema)).toBeLessThan(4500);
    expect(tool.description.length).toBeLessThan(2000);
    expect(tool.annotations.readOnlyHint).toBe(true);
    expect(agent.client.getInstructions()).toContain(tool.name);
  }
  expect(agent.client.getInstructions().length).toBeLessThan(2000);

  const { tools } = await startAgent({ env: { POPASK_TOOLS: "ask_user" } });
  expect(tools.map(({ name }) => name)).toEqual(["ask_user", "await_decision"]);
  expect(bytes(tools)).toBeLessThan(4500);
  expect(readdirSync(home.path)).toEqual([]);
});

test("Gemini CLI gets ask_user under another name", async ({ startAgent }) => {
  const agent = await startAgent({ ...impatient, name: "gemini-cli-mcp-client" });
  expect(agent.tools[0].name).toBe("ask_user_popup");
  expect(await agent.call("ask_user_popup", runner)).toMatchObject({ status: "pending" });
});

test("the project is project_directory, else the client's root", async ({ startAgent, ui, folder }) => {
  mkdirSync(join(folder, "from root"));
  const agent = await startAgent({ ...impatient, capabilities: { roots: {} } });
  agent.client.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: [{ uri: pathToFileURL(join(folder, "from root")).href }],
  }));
  await agent.call("ask_user", runner);
  await expect(ui.card).toContainText("in from root");
  agent.call("ask_user", { ...runner, project_directory: "/elsewhere/named" });
  await expect(ui.card).toContainText("in named");
});

test("a long wait sends progress @waits", async ({ agent, ui }) => {
  const progress = [];
  const call = agent.call("ask_user", runner, { onprogress: (step) => progress.push(step) });
  await expect.poll(() => progress.length, { timeout: 30_000 }).toBe(1);
  await ui.skip();
  expect((await call).status).toBe("skipped");
});

test("settings come from config.json too, and a wrong one is named by each call", async ({ startAgent, home }) => {
  const config = join(home.path, "config.json");
  writeFileSync(config, '\ufeff{\r\n  // short\r\n  "POPASK_TOOLS": "inbox_status",\r\n}');
  expect((await startAgent()).tools.map(({ name }) => name)).toEqual(["await_decision", "inbox_status"]);
  const agent = await startAgent({ env: { POPASK_PORT: "eighty" } });
  await expect(agent.call("inbox_status")).rejects.toThrow('POPASK_PORT must be a port from 1 to 65535, not "eighty"');
});

test("the process leaves with its stdin, on SIGTERM or with its parent, and the hub follows @waits", async ({
  popask,
  home,
  folder,
}) => {
  const clientInfo = { name: "raw", version: "1" };
  const messages = [
    { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
    { id: 2, method: "tools/call", params: { name: "ask_user", arguments: runner } },
  ];
  const lines = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  const blocked = async (server) => {
    server.child.stdin.write(lines);
    await expect.poll(() => server.output.stderr).toContain("Open this link");
    return server;
  };

  const closed = await blocked(popask([], { input: null }));
  closed.child.stdin.end();
  expect((await closed.done).code).toBe(0);
  const terminated = await blocked(popask([], { input: null }));
  terminated.child.kill("SIGTERM");
  await terminated.done;

  // The pipe comes from this test and outlives the parent, so only the parent's death can be the cause.
  const pidFile = join(folder, "pid");
  const script = `exec 3<&0; "$0" "$1" <&3 & echo $! > '${pidFile}'; wait`;
  const keepPipe = [
    "-c",
    'cat | sh -c "$2" "$0" "$1"',
    home.server.command,
    ...home.server.args,
    `echo $$ > '${pidFile}.parent'; ${script}`,
  ];
  const orphaned = await blocked(start("sh", keepPipe, { input: null, env: { ...home.env, PATH: process.env.PATH } }));
  const [pid, parent] = [pidFile, `${pidFile}.parent`].map((file) => Number(readFileSync(file, "utf8")));
  process.kill(parent, "SIGKILL");
  await expect.poll(() => isRunning(pid)).toBe(false);
  orphaned.child.stdin.end();

  await expect.poll(() => hubPids(home.path).some(isRunning), { timeout: 25_000 }).toBe(false);
  expect(existsSync(join(home.path, "requests"))).toBe(true);
});
