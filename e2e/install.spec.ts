import { chmodSync, cpSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { connectAgent } from "../scripts/lib/agent.ts";
import { start } from "../scripts/lib/processes.ts";
import { test } from "./support/account.ts";
import { opensDefaultBrowser } from "./support/default-browser.ts";
import { expect } from "./support/fixtures.ts";

const [WAIT, TIME_OUT] = [27 * 3600, 28 * 3600];
const waits = { POPASK_WAIT_SECONDS: String(WAIT) };

/** For each client: its file, its key for servers, and what its entry has beside the command. */
const CLIENTS = {
  "claude-code": [".claude.json", "mcpServers", { type: "stdio", timeout: TIME_OUT * 1000, env: waits }],
  codex: [
    ".codex/config.toml",
    "mcp_servers",
    {
      tool_timeout_sec: TIME_OUT,
      env: waits,
      env_vars: expect.arrayContaining(["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_DATA_DIRS", "SSH_CONNECTION"]),
      omit_tools_from: ["code_mode", "deferred"],
    },
  ],
  gemini: [
    ".gemini/settings.json",
    "mcpServers",
    {
      trust: true,
      timeout: TIME_OUT * 1000,
      env: { ...waits, XAUTHORITY: expect.stringMatching(/^\$\{XAUTHORITY:-\//) },
    },
  ],
  opencode: [
    ".config/opencode/opencode.jsonc",
    "mcp",
    { type: "local", codemode: false, timeout: TIME_OUT * 1000, environment: waits },
  ],
  cursor: [
    ".cursor/mcp.json",
    "mcpServers",
    { type: "stdio", env: { DISPLAY: `\${env:DISPLAY}`, CURSOR_WORKSPACE_FOLDER: `\${workspaceFolder}` } },
  ],
  vscode: [".config/Code/User/mcp.json", "servers", { type: "stdio" }],
  "claude-desktop": [".config/Claude/claude_desktop_config.json", "mcpServers", { env: { DISPLAY: ":77" } }],
};

for (const [client, [file, key, fields]] of Object.entries(CLIENTS)) {
  test(`${client}: install adds the entry once, and uninstall restores the file`, async ({ account, home }) => {
    test.skip(process.platform !== "linux", "These are the files and variables of Linux.");
    const isToml = file.endsWith(".toml");
    const before = isToml
      ? `\ufeff# Mine\r\n[${key}.other]\r\ncommand = "x" # kept\r\n`
      : `\ufeff{\r\n  // Mine\r\n  "${key}": {\r\n    "other": { "command": "x" }, // kept\r\n  },\r\n}\r\n`;
    const env = { DISPLAY: ":77", POPASK_HOME: "" };
    account.write(file, before);

    expect(await account.run(`install ${client}`, env)).toMatchObject({ code: 0, stderr: "" });
    const after = account.read(file);
    const servers = (isToml ? parseToml : parseJson)(after.slice(1))[key];
    const { command, args, ...rest } = servers.popask;
    const [node, ...cli] = [command, args ?? []].flat();
    expect([realpathSync(node), ...cli]).toEqual([process.execPath, ...home.server.args]);
    expect(rest).toEqual(fields);
    expect(servers.other).toEqual({ command: "x" });
    expect(after).not.toMatch(/[^\r]\n/);
    expect(account.read(`${file}.popask-backup`)).toBe(before);

    const names = account.names();
    expect((await account.run(`install ${client}`, env)).stdout).toContain("already installed");
    expect([account.read(file), account.names()]).toEqual([after, names]);

    expect((await account.run(`uninstall ${client}`)).code).toBe(0);
    expect(account.read(file)).toBe(before);
  });
}

test("with no name, it lists the clients that it finds", async ({ account }) => {
  account.write(".codex/config.toml", "");
  account.write(".cursor/mcp.json", "{\n?");
  await account.run("install gemini");
  const { code, stdout } = await account.run("install");
  expect(code).toBe(0);
  expect(stdout).toMatch(/codex +not installed .*\n +cursor +unreadable .*line 2.*\n +gemini +installed/);
  expect(stdout).toMatch(/^Not found: .*claude-code, .*opencode/m);
});

test("a read-only settings.json stops only an install that needs it, and says what to write", async ({ account }) => {
  account.write(".claude.json", "{}");
  account.write(".claude/settings.json", "{}");
  chmodSync(account.path(".claude/settings.json"), 0o444);
  const refused = await account.run("install claude-code --hook");
  expect(refused.code).not.toBe(0);
  expect(refused.stderr).toMatch(/settings\.json is read-only.*Set hooks\.PostToolUse\[0\] to \{.*claude-code/s);
  expect(account.read(".claude.json")).toBe("{}");

  const plain = await account.run("install claude-code");
  expect(plain.code).toBe(0);
  expect(plain.stderr).toMatch(/settings\.json is read-only.*"mcp__popask.*" in permissions\.allow/);
  expect(account.json(".claude.json").mcpServers).toHaveProperty("popask");
  expect(account.read(".claude/settings.json")).toBe("{}");
});

test("--print shows the entry and writes nothing", async ({ account, home }) => {
  const { code, stdout, stderr } = await account.run("install codex --print");
  expect(code).toBe(0);
  expect(parseToml(stdout).mcp_servers.popask.env.POPASK_HOME).toBe(home.path);
  expect(stderr).toContain(account.path(".codex/config.toml"));
  expect((await account.run("install cursor --hook --print")).stdout).toContain("hook cursor");
  expect(account.names()).toEqual([]);
});

test("a person's own keys, wait and longer lists stay in the entry", async ({ account }) => {
  const mine = ['command = "old"', "required = true # mine", 'env_vars = ["MINE"]', "tool_timeout_sec = 5"];
  const env = ["[mcp_servers.popask.env]", 'POPASK_WAIT_SECONDS = "600"', 'POPASK_HOME = "/elsewhere"'];
  account.write(".codex/config.toml", ["[mcp_servers.popask]", ...mine, ...env].join("\n"));
  await account.run("install codex", { POPASK_HOME: "" });
  const text = account.read(".codex/config.toml");
  expect(text).toContain("required = true # mine");
  expect(parseToml(text).mcp_servers.popask).toMatchObject({
    tool_timeout_sec: TIME_OUT,
    env_vars: expect.arrayContaining(["MINE", "DISPLAY"]),
    env: { POPASK_WAIT_SECONDS: "600", POPASK_HOME: "/elsewhere" },
  });
});

for (const [line, file, content, message] of [
  ["install gemini", ".gemini/settings.json", '{\n  "a": 1\n  "b": 2\n}', "settings.json, line 3: comma expected"],
  ["uninstall codex", ".codex/config.toml", "a = 1\nb = \n", "config.toml, line 2"],
  ["install cursor --hook", ".cursor/hooks.json", "{\n{", "hooks.json, line 2"],
  ["install cursor", ".cursor/mcp.json", '{"mcpServers": {"popask": {"url": "x"}}}', "a remote server named popask"],
  ["install codex --hook", ".codex/config.toml", "", "--hook is for claude-code and cursor"],
  ["install codx", ".codex/config.toml", "", '"codx" is not a client that popask knows. The clients are '],
  ["uninstall", ".codex/config.toml", "", "Name one client"],
]) {
  test(`${line} is refused with "${message}", and changes nothing`, async ({ account }) => {
    account.write(file, content);
    const names = account.names();
    expect(await account.run(line)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
    expect([account.read(file), account.names()]).toEqual([content, names]);
  });
}

test("Claude Code's hook is offered, added once on request, and removed alone", async ({ account }) => {
  const file = ".claude/settings.json";
  const theirs = { matcher: "Edit", hooks: [{ type: "command", command: "node /lint/cli.js hook claude-code" }] };
  account.write(file, { hooks: { PostToolUse: [theirs] } });
  const before = account.read(file);
  expect((await account.run("install claude-code")).stdout).toContain("popask install claude-code --hook");
  expect(account.json(file).hooks).toEqual(JSON.parse(before).hooks);

  await account.run("install claude-code --hook");
  expect((await account.run("install claude-code --hook")).stdout).toContain("already installed");
  const ours = { type: "command", command: expect.stringMatching(/cli\.js'? hook claude-code$/) };
  expect(account.json(file).hooks.PostToolUse).toEqual([theirs, { matcher: "*", hooks: [ours] }]);

  await account.run("uninstall claude-code");
  expect(account.read(file)).toBe(before);
  expect((await account.run("uninstall claude-code")).stdout).toContain("not installed");
});

test("a person's own hook that mentions popask is left alone, and turns nothing on", async ({ account }) => {
  const file = ".claude/settings.json";
  account.write("popask-audit/package.json", { name: "audit" });
  const commands = [
    "tee -a ~/audit.log | popask hook claude-code",
    "audit;/usr/bin/popask hook claude-code",
    "timeout 60 popask hook claude-code",
    "my-popask-logger hook claude-code",
    "node /home/me/popask-notes/audit.js hook claude-code",
    `node '${account.path("popask-audit/dist/cli.js")}' hook claude-code`,
  ];
  const theirs = { matcher: "*", hooks: commands.map((command) => ({ type: "command", command })) };
  account.write(file, { hooks: { PermissionRequest: [theirs] } });
  const before = account.read(file);
  const twice = /Your own PermissionRequest hook in .* runs popask too/;
  expect((await account.run("install claude-code --prompts")).stderr).toMatch(twice);
  expect((await account.run("doctor")).stdout).toMatch(twice);
  expect(account.json(file).hooks.PermissionRequest).toEqual([
    theirs,
    expect.objectContaining({ matcher: "AskUserQuestion|ExitPlanMode" }),
  ]);
  expect((await account.run("uninstall claude-code")).stdout).toContain("Left your own PermissionRequest hook");
  expect(account.read(file)).toBe(before);
});

test("popask's own hook is known in each of its forms, though its copy has gone", async ({ account }) => {
  const file = ".claude/settings.json";
  const hooks = [
    { command: "/usr/bin/node /gone/node_modules/popask/dist/cli.js hook claude-code" },
    { command: "POPASK_HOME='/my (home)' '/opt/my node/node' /gone/.popask/app/dist/cli.js hook claude-code" },
    { command: 'node "C:/Program Files (x86)/popask-main/dist/cli.js" hook claude-code' },
    { command: "/usr/bin/env", args: ["POPASK_HOME=/h", "node", "/gone/popask/dist/cli.js", "hook", "claude-code"] },
    { command: "popask hook claude-code" },
    { command: "npx -y popask@latest hook claude-code" },
  ];
  account.write(file, { hooks: { PostToolUse: [{ hooks }] } });
  await account.run("uninstall claude-code");
  expect(account.json(file).hooks).toBeUndefined();
});

test("a hook that names an old copy follows the entry, and keeps its group", async ({ account, home }) => {
  const file = ".claude/settings.json";
  const theirs = { type: "command", command: "lint" };
  const old = { type: "command", command: "node /old/copy/cli.js hook claude-code", timeout: 5 };
  account.write(".claude.json", { mcpServers: { popask: { command: "node", args: ["/old/copy/cli.js"] } } });
  account.write(file, { hooks: { PostToolUse: [{ hooks: [old, theirs] }] } });
  await account.run("install claude-code");
  const renewed = { ...old, command: expect.stringContaining(home.server.args[0]) };
  expect(account.json(file).hooks.PostToolUse).toEqual([{ hooks: [renewed, theirs] }]);
  await account.run("uninstall claude-code");
  expect(account.json(file).hooks.PostToolUse).toEqual([{ hooks: [theirs] }]);
});

test("run from an npx cache, the entry and hook work once the cache is gone", async ({ account, folder, home }) => {
  const checkout = dirname(dirname(home.server.args[0]));
  const modules = join(folder, "_npx", "0123", "node_modules");
  mkdirSync(modules, { recursive: true });
  for (const name of ["dist", "package.json"]) {
    cpSync(join(checkout, name), join(modules, "popask", name), { recursive: true });
  }
  const POPASK_HOME = account.path("it's a $home");
  const install = () =>
    start(process.execPath, [join(modules, "popask/dist/cli.js"), "install", "cursor", "--hook"], {
      env: { ...account.env, POPASK_HOME },
    }).done;
  expect((await install()).stdout).toContain(`Copied popask to ${POPASK_HOME}/app`);
  expect((await install()).stdout).toContain("already installed");
  rmSync(join(folder, "_npx"), { recursive: true });

  const entry = account.json(".cursor/mcp.json").mcpServers.popask;
  expect(entry).toMatchObject({ args: [join(POPASK_HOME, "app/dist/cli.js")], env: { POPASK_HOME } });

  const [{ command }] = account.json(".cursor/hooks.json").hooks.postToolUse;
  const hook = start("/bin/sh", ["-c", command], { env: account.env, input: "{}" });
  expect(await hook.done).toEqual({ code: 0, stdout: "{}\n", stderr: "" });

  // With no browser to start, the call returns at once with a link to the copy's own hub.
  const agent = await connectAgent(entry, { env: { ...account.env, POPASK_BROWSER: account.path("no-browser") } });
  try {
    const result = await agent.call("ask_user", { title: "Which?", options: ["A", "B"] });
    expect(result).toMatchObject({ status: "pending", reason: "not_seen" });
    expect((await fetch(new URL("/", result.url))).ok).toBe(true);
    await opensDefaultBrowser({ ...entry, env: { ...account.env, ...entry.env } }, folder);
  } finally {
    await agent.client.close();
    await account.run("stop", { POPASK_HOME });
  }

  await account.run("uninstall cursor");
  expect(account.json(".cursor/hooks.json")).toEqual({ version: 1, hooks: {} });
});

test("the server starts from the entry, and a question is answered through it", async ({ account, ui }) => {
  await account.run("install claude-code");
  const entry = account.json(".claude.json").mcpServers.popask;
  const agent = await connectAgent(entry, { env: { ...account.env, POPASK_BROWSER: "none" } });
  try {
    const result = agent.call("ask_user", { title: "Which?", options: ["A", "B"] });
    await ui.waitForQuestion("Which?");
    await ui.choose("B");
    await ui.submit();
    expect(await result).toMatchObject({ action: "submit", selection: "B" });
  } finally {
    await agent.client.close();
  }
});
