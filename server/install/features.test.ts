import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { run as install } from "../commands/install.ts";
import { run as uninstall } from "../commands/uninstall.ts";
import { checkClient } from "./client-checks.ts";
import { namedClient, thisSystem } from "./clients.ts";

vi.mock("./lasting-paths.ts", async (original) => ({
  ...(await original()),
  isInCache: () => false,
  lastingLaunch: () => ({ node: process.execPath, cli: path("popask/dist/cli.js") }),
}));
vi.mock("./clients.ts", async (original) => {
  const clients = await original();
  return { ...clients, thisSystem: () => ({ ...clients.thisSystem(), platform: "linux", home, env: {} }) };
});

let home = "";
const path = (name) => join(home, name);
const read = (name) => readFileSync(path(name), "utf8");
const run = (line) => install(line.split(" "));
const findings = (client, level) =>
  checkClient(namedClient([client]), thisSystem()).flatMap((each) => (each.level === level ? each.text : []));

function write(name, content) {
  mkdirSync(dirname(path(name)), { recursive: true });
  writeFileSync(path(name), JSON.stringify(content));
}

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "popask-features-"));
  vi.stubEnv("POPASK_HOME", path(".popask"));
  vi.stubEnv("HOME", home);
  vi.spyOn(console, "log").mockImplementation(() => {});
  for (const name of ["cli.js", "opencode-plugin.js"]) write(`popask/dist/${name}`, "");
});
afterEach(() => rmSync(home, { recursive: true }));

const HOOK_FILES = {
  "claude-code": ".claude/settings.json",
  codex: ".codex/hooks.json",
  gemini: ".gemini/settings.json",
  cursor: ".cursor/hooks.json",
};
const CLAUDE = HOOK_FILES["claude-code"];
const PLUGIN = ".config/opencode/plugins/popask.js";
const hooksOf = (client) => JSON.parse(read(HOOK_FILES[client])).hooks ?? {};

test.each([
  ["claude-code", ["SessionStart", "UserPromptSubmit", "SessionEnd", "Stop", "StopFailure"]],
  ["codex", ["SessionStart", "UserPromptSubmit", "Stop", "Interrupt", "SessionEnd"]],
  ["gemini", ["SessionStart", "BeforeAgent", "AfterAgent", "SessionEnd"]],
  ["cursor", ["beforeSubmitPrompt", "stop", "sessionEnd"]],
])("%s gets the hooks of --turns, which doctor accepts and --no-turns takes out", async (client, events) => {
  await run(`${client} --turns`);
  const command = expect.stringMatching(`hook ${client} --turns$`);
  const item = client === "cursor" ? { command } : { hooks: [{ command }] };
  expect(hooksOf(client)).toMatchObject(Object.fromEntries(events.map((event) => [event, [item]])));
  expect(findings(client, "FAULT")).toEqual([]);
  expect(findings(client, "ok")).toContainEqual(expect.stringContaining("for --turns"));
  await run(`${client} --no-turns`);
  expect(hooksOf(client)).toEqual({});
});

test.each([
  ["claude-code", "prompts", "turns"],
  ["claude-code", "prompts", "permissions"],
  ["claude-code", "permissions", "prompts"],
  ["claude-code", "hook", "prompts"],
  ["claude-code", "turns", "hook"],
  ["claude-code", "prompts", "hook"],
  ["codex", "permissions", "turns"],
  ["codex", "turns", "permissions"],
  ["cursor", "turns", "hook"],
])("%s with --%s is as it was once --%s has come and gone", async (client, kept, other) => {
  await run(`${client} --${kept}`);
  const before = hooksOf(client);
  await run(`${client} --${other}`);
  await run(`${client} --no-${other}`);
  expect(hooksOf(client)).toEqual(before);
});

test("the released hooks of Claude Code move to this build, and only --turns makes Stop wait", async () => {
  const old = { type: "command", command: "/old/node /old/popask/dist/cli.js hook claude-code", timeout: 10 };
  const args = ["/old/popask/dist/cli.js", "hook", "claude-code"];
  const prompt = { type: "command", command: "/old/node", args, timeout: 86400 };
  const [onTools, always] = [[{ matcher: "*", hooks: [old] }], [{ hooks: [old] }]];
  const PermissionRequest = [{ matcher: "AskUserQuestion|ExitPlanMode", hooks: [prompt] }];
  write(CLAUDE, {
    hooks: {
      PermissionRequest,
      PostToolUse: onTools,
      PostToolUseFailure: onTools,
      UserPromptSubmit: always,
      Stop: always,
    },
  });
  await run("claude-code");
  expect(read(CLAUDE)).not.toContain("/old/");
  expect(hooksOf("claude-code").Stop).toEqual([
    { hooks: [{ ...old, command: expect.stringMatching(/claude-code$/) }] },
  ]);
  await run("claude-code --turns");
  const waiting = { command: expect.stringMatching(/ --turns$/), asyncRewake: true, timeout: 14 * 86400 };
  expect(hooksOf("claude-code").Stop).toMatchObject([{ hooks: [waiting] }]);
  expect(findings("claude-code", "FAULT")).toEqual([]);
});

test("doctor spots a Stop hook that would block the terminal, and install mends it", async () => {
  await run("claude-code --turns");
  const hooks = hooksOf("claude-code");
  delete hooks.Stop[0].hooks[0].asyncRewake;
  write(CLAUDE, { hooks });
  expect(findings("claude-code", "FAULT")).toEqual([expect.stringContaining("lacks asyncRewake on Stop")]);
  await run("claude-code");
  expect(findings("claude-code", "FAULT")).toEqual([]);
});

test("opencode's plugin loses a feature, and goes with its last", async () => {
  await run("opencode --prompts --turns");
  expect(findings("opencode", "ok")).toContainEqual(expect.stringContaining("for --prompts --turns"));
  await run("opencode --no-prompts");
  expect(read(PLUGIN)).toMatch(/prompts: false.*turns: true/s);
  await run("opencode --no-turns");
  expect(existsSync(path(PLUGIN))).toBe(false);
});

test("a flag does not go with its opposite", async () => {
  await expect(run("codex --turns --no-turns")).rejects.toThrow("--turns does not go with --no-turns");
});

test("each profile of VS Code gets the entry, is checked, and loses it again", async () => {
  const profile = ".config/Code/User/profiles/-5552b383/mcp.json";
  await run("vscode");
  write(profile, { servers: { other: { command: "x" } } });
  expect(findings("vscode", "FAULT")).toEqual([expect.stringContaining(`${profile} is missing`)]);
  await run("vscode");
  expect(Object.keys(JSON.parse(read(profile)).servers)).toEqual(["other", "popask"]);
  await uninstall(["vscode"]);
  expect(JSON.parse(read(profile))).toEqual({ servers: { other: { command: "x" } } });
});
