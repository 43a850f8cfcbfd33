import { once } from "node:events";
import { createServer } from "node:net";
import { hubPids, isRunning, recordingLauncher } from "../scripts/lib/processes.ts";
import { test } from "./support/account.ts";
import { expect } from "./support/fixtures.ts";

/** Each fault with the remedy under it, on one line. */
const faultsIn = (stdout) => [...stdout.matchAll(/^FAULT +(.*)\n +Remedy: (.+)/gm)].map(([, a, b]) => `${a} ${b}`);

const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test("a sound set-up passes, with no window opened and no hub left", async ({ account, folder, home }) => {
  const launcher = recordingLauncher(folder);
  await account.run("install claude-code --hook");
  account.write(".codex/config.toml", "");
  const { code, stdout } = await account.run("doctor", launcher.env);
  expect(code).toBe(0);
  for (const subject of ["Node", "Home", "Settings", "Hub", "Browser", "Claude Code"]) {
    expect(stdout).toMatch(new RegExp(`^ok +${subject}: `, "m"));
  }
  expect(stdout).toMatch(/^ok +Claude Code: The hook/m);
  expect(stdout).toMatch(/^note +Codex: .*popask install codex/m);
  expect(hubPids(home.path)).not.toEqual([]);
  await expect.poll(() => hubPids(home.path).filter(isRunning)).toEqual([]);
  expect(launcher.links()).toEqual([]);
});

test("a hub that is running stays", async ({ account, home }) => {
  await home.url();
  const pid = hubPids(home.path).at(-1);
  const { code, stdout } = await account.run("doctor");
  expect(code).toBe(0);
  expect(stdout).toContain(`as process ${pid}.`);
  expect(hubPids(home.path).filter(isRunning)).toEqual([pid]);
});

test("a wrong setting is named, and the other checks still run", async ({ account }) => {
  const { code, stdout } = await account.run("doctor", { POPASK_PORT: "eighty" });
  expect(code).toBe(1);
  expect(faultsIn(stdout)).toEqual(matching(/^Settings: POPASK_PORT must be a port .*"eighty"/));
  expect(stdout).toMatch(/^ok +Hub: /m);
});

test("an unusable home, a misspelt setting and a missing browser each have a remedy", async ({ account }) => {
  account.write("file", "");
  const env = { POPASK_HOME: account.path("file/home"), POPASK_PROT: "1", POPASK_BROWSER: account.path("browser") };
  expect(faultsIn((await account.run("doctor", env)).stdout)).toEqual(
    matching(/^Home: .*a file stands.*set POPASK_HOME/, /^Settings: POPASK_PROT is not/, /^Browser: .*not a program/),
  );
});

test("a fixed port that another program holds is a fault", async ({ account }) => {
  const other = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(other, "listening");
  const { port } = other.address();
  const { stdout } = await account.run("doctor", { POPASK_PORT: String(port) });
  other.close();
  expect(faultsIn(stdout)).toEqual(matching(`^Hub: POPASK_PORT ${port} is taken`));
});

test("faults that install mends are gone once it has run", async ({ account, home }) => {
  test.skip(process.platform !== "linux", "Only Linux needs DISPLAY.");
  const { command, args } = home.server;
  const desktop = { DISPLAY: ":77" };
  account.write(".codex/config.toml", `[mcp_servers.popask]\ncommand = '${command}'\nargs = ['${args[0]}']\n`);
  account.write(".gemini/settings.json", {
    mcpServers: { popask: { command, args, env: { POPASK_WAIT_SECONDS: "900" } } },
  });
  account.write(".cursor/mcp.json", { mcpServers: { popask: { command: "/gone/node", args } } });
  account.write(".cursor/hooks.json", {
    hooks: { postToolUse: [{ command: `'${command}' /gone/popask hook cursor` }] },
  });
  const { code, stdout } = await account.run("doctor", desktop);
  expect(code).toBe(1);
  const faults = faultsIn(stdout);
  expect(faults).toEqual(
    matching(
      /^Codex: .*does not pass on DISPLAY/,
      /^Cursor: The entry .*\/gone\/node, which is not there/,
      /^Cursor: The hook .*\/gone\/popask, which is not there/,
      /^Gemini CLI: .*900, but the client cuts a call at 600 s/,
    ),
  );
  for (const fault of faults) await account.run(fault.split("Run: popask ")[1], desktop);
  expect((await account.run("doctor", desktop)).code).toBe(0);
});

test("faults that only the person can mend name the file", async ({ account, home }) => {
  const { command, args } = home.server;
  account.write(".claude.json", { mcpServers: { popask: { command, args, env: { POPASK_TOOLS: "ask" } } } });
  account.write(".codex/config.toml", "a = 1\n[b\n");
  account.write(".config/opencode/opencode.json", { mcp: { popask: { command: [command, ...args], enabled: false } } });
  expect(faultsIn((await account.run("doctor")).stdout)).toEqual(
    matching(
      /^Claude Code: .*POPASK_TOOLS must be.*\.claude\.json/,
      /^Codex: .*config\.toml, line 2/,
      /^opencode: .*opencode\.json is turned off/,
    ),
  );
});
