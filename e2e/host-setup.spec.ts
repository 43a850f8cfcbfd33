import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { start } from "../scripts/lib/processes.js";
import { test } from "./support/account.ts";
import { expect } from "./support/fixtures.ts";

const CLAUDE = ".claude/settings.json";
const GEMINI = ".gemini/settings.json";
const OPENCODE = ".config/opencode/opencode.json";
const PLUGIN = ".config/opencode/plugins/popask.js";
const theirs = { type: "command", command: "notify-me" };

const faultsOf = async (account) => (await account.run("doctor")).stdout.match(/^FAULT.*\n.*/gm) ?? [];

test("Claude Code's rule for popask's tools is added and removed alone", async ({ account }) => {
  const allow = ["Bash(ls)", "mcp__popask__ask_user"];
  account.write(CLAUDE, { permissions: { allow, ask: ["mcp__popask"] } });
  const before = account.read(CLAUDE);
  const { stdout } = await account.run("install claude-code");
  expect(stdout).toContain("Allowed popask's own tools");
  expect(stdout).toMatch(/will not work there yet.\n +permissions.ask in .* has mcp__popask/);
  expect(account.json(CLAUDE).permissions.allow).toEqual([...allow, "mcp__popask"]);
  await account.run("uninstall claude-code");
  expect(account.read(CLAUDE)).toBe(before);
});

test("the same rule stays after uninstall if the person wrote it", async ({ account }) => {
  account.write(CLAUDE, { permissions: { allow: ["mcp__popask"] } });
  const before = account.read(CLAUDE);
  for (const line of ["install claude-code", "uninstall claude-code"]) expect((await account.run(line)).code).toBe(0);
  expect(account.read(CLAUDE)).toBe(before);
});

test("a broken settings file stops --prompts, but not a plain install", async ({ account }) => {
  account.write(CLAUDE, "{\n{");
  expect((await account.run("install claude-code --prompts")).code).toBe(2);
  expect(existsSync(account.path(".claude.json"))).toBe(false);
  const { code, stdout, stderr } = await account.run("install claude-code");
  expect([code, stdout.includes("Allowed"), stderr]).toEqual([0, false, expect.stringMatching(/^.*line 2.*\n$/)]);
  expect(account.json(".claude.json").mcpServers.popask).toBeDefined();
});

test("Gemini CLI's lists and a refusal to trust are reported and kept", async ({ account }) => {
  const mcp = { allowed: ["other"], excluded: ["popask"] };
  account.write(GEMINI, { mcp, mcpServers: { popask: { trust: false } } });
  const { stdout } = await account.run("install gemini");
  expect(stdout).toMatch(/will not work there yet.\n +mcp.allowed .*\n +mcp.excluded /);
  expect(account.json(GEMINI)).toMatchObject({ mcp, mcpServers: { popask: { trust: false } } });
  expect(await faultsOf(account)).toEqual([
    expect.stringContaining("mcp.allowed"),
    expect.stringContaining("excluded"),
  ]);
});

test("a Gemini CLI entry whose tool lists leave nothing to ask with is reported", async ({ account }) => {
  account.write(GEMINI, { mcpServers: { popask: { includeTools: ["ask_user"] } } });
  expect((await account.run("install gemini")).stdout).toContain("offers no tool that asks");
});

test("uninstall says so when it leaves a rule that it did not add", async ({ account }) => {
  account.write(".claude/settings.json", { permissions: { allow: ["mcp__popask"] } });
  await account.run("install claude-code");
  expect((await account.run("uninstall claude-code")).stdout).toContain('Left "mcp__popask" in permissions.allow');
});

test("an entry under opencode's mcp.servers is checked, mended and removed", async ({ account, home }) => {
  const stale = { type: "local", command: ["/gone/node", "/gone/cli.js"] };
  account.write(OPENCODE, { theme: "x", mcp: { servers: { popask: stale } } });
  expect(await faultsOf(account)).toEqual([expect.stringContaining("/gone/node, which is not there")]);
  await account.run("install opencode");
  const popask = { type: "local", codemode: false, command: [expect.any(String), ...home.server.args] };
  expect(account.json(OPENCODE).mcp).toEqual({
    servers: { popask: { ...popask, environment: { POPASK_HOME: home.path } } },
  });
  await account.run("uninstall opencode");
  expect(account.json(OPENCODE)).toEqual({ theme: "x" });

  account.write(OPENCODE, { mcp: { popask: stale, servers: { popask: stale, other: stale } } });
  expect((await account.run("install opencode")).stdout).toContain("Removed a second entry, mcp.servers.popask");
  expect(account.json(OPENCODE).mcp).toEqual({ popask: expect.objectContaining(popask), servers: { other: stale } });
});

for (const [first, second, tools] of [
  ["--prompts", "--permissions", ["AskUserQuestion", "ExitPlanMode"]],
  ["--permissions", "--prompts", ["Bash", "mcp__x__ExitPlanMode"]],
]) {
  test(`Claude Code: ${first} and then ${second} add up, beside the person's hooks`, async ({ account }) => {
    account.write(CLAUDE, { hooks: { PermissionRequest: [{ hooks: [theirs] }], Stop: [{ hooks: [theirs] }] } });
    const before = account.read(CLAUDE);
    await account.run(`install claude-code ${first}`);
    const { hooks } = account.json(CLAUDE);
    const { matcher } = hooks.PermissionRequest[1];
    const covers = (tool) =>
      /^[\w|]+$/.test(matcher) ? matcher.split("|").includes(tool) : RegExp(matcher).test(tool);
    expect(["AskUserQuestion", "ExitPlanMode", "Bash", "mcp__x__ExitPlanMode"].filter(covers)).toEqual(tools);
    const short = { type: "command", command: expect.stringMatching(/ hook claude-code$/), timeout: 10 };
    expect(hooks).toMatchObject({
      PostToolUse: [{ matcher: "*", hooks: [short] }],
      PostToolUseFailure: [{ matcher: "*", hooks: [short] }],
      UserPromptSubmit: [{ hooks: [short] }],
      Stop: [{ hooks: [theirs] }, { hooks: [short] }],
    });
    for (const flag of [` ${first}`, ""]) {
      expect((await account.run(`install claude-code${flag}`)).stdout).toContain("already installed");
    }

    await account.run(`install claude-code ${second}`);
    const [kept, ours, ...more] = account.json(CLAUDE).hooks.PermissionRequest;
    expect([kept, ours, more]).toMatchObject([{ hooks: [theirs] }, { matcher: "*", hooks: [{ timeout: 86400 }] }, []]);
    const run = start(ours.hooks[0].command, ours.hooks[0].args, { env: account.env, input: "{}" });
    expect(await run.done).toEqual({ code: 0, stdout: "", stderr: "" });

    await account.run("uninstall claude-code");
    expect(account.read(CLAUDE)).toBe(before);
  });
}

test("doctor spots a short time-out and a missing hook, and install mends both", async ({ account }) => {
  await account.run("install claude-code --prompts");
  const settings = account.json(CLAUDE);
  delete settings.hooks.PermissionRequest[0].hooks[0].timeout;
  delete settings.hooks.Stop;
  account.write(CLAUDE, settings);
  const faults = await faultsOf(account);
  expect(faults).toEqual([
    expect.stringContaining("times out too soon on PermissionRequest"),
    expect.stringContaining("missing from Stop"),
  ]);
  await account.run(faults[0].split("Run: popask ")[1]);
  expect(await faultsOf(account)).toEqual([]);
});

test("Codex gets a hook for permissions, and a word on trusting it", async ({ account }) => {
  const { code, stdout, stderr } = await account.run("install codex --prompts --permissions");
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^.*no hook for questions.*\n$/)]);
  expect(stdout).toContain("/hooks there");
  const hook = { type: "command", command: expect.stringMatching(/ hook codex$/), timeout: 86400 };
  expect(account.json(".codex/hooks.json")).toMatchObject({ hooks: { PermissionRequest: [{ hooks: [hook] }] } });
  await account.run("uninstall codex");
  expect(account.json(".codex/hooks.json")).toEqual({});
});

test("a host that cannot do it safely gets one line and no change", async ({ account }) => {
  for (const line of [
    "codex --prompts",
    "gemini --permissions",
    "cursor --prompts --permissions",
    "vscode --prompts",
  ]) {
    const stderr = expect.stringMatching(/^popask: --p.* is for .*Nothing was changed\.\n$/);
    expect(await account.run(`install ${line}`)).toEqual({ code: 2, stdout: "", stderr });
  }
  expect(account.names()).toEqual([]);
});

test("opencode's plugin is written, extended, checked and deleted", async ({ account, home }) => {
  const [cli] = home.server.args;
  const bundle = pathToFileURL(join(dirname(cli), "opencode-plugin.js")).href;
  /** What the plugin file passes to the bundle. */
  const options = async () => {
    const text = account.read(PLUGIN).replace(bundle, "data:text/javascript,export const definePlugin = (x) => x");
    const script = `${text.replace("export default", "const given =")}\nconsole.log(JSON.stringify(given));`;
    return JSON.parse((await start(process.execPath, ["--input-type=module", "-e", script]).done).stdout);
  };
  await account.run("install opencode --permissions");
  const { command, environment } = account.json(OPENCODE).mcp.popask;
  expect(await options()).toEqual({ command, env: environment, prompts: false, permissions: true, turns: false });
  expect((await account.run("install opencode --permissions")).stdout).toContain("already installed");

  account.write(PLUGIN, account.read(PLUGIN).replace(JSON.stringify(cli), '"/gone/cli.js"'));
  expect(await faultsOf(account)).toEqual([expect.stringMatching(/The plugin .*\/gone\/cli.js, which is not there/)]);
  await account.run("install opencode --prompts");
  expect(await options()).toMatchObject({ command, prompts: true, permissions: true });
  await account.run("uninstall opencode");
  expect(existsSync(account.path(PLUGIN))).toBe(false);

  account.write(PLUGIN, "export const Mine = async () => ({});");
  expect((await account.run("install opencode --prompts")).stderr).toContain("was not written by popask");
  await account.run("uninstall opencode");
  expect(account.read(PLUGIN)).toContain("Mine");
});
