import { expect, test } from "vitest";
import { HOSTS, hostOfClient, waitBudget } from "./index.ts";

const HOMES = { linux: "/home/u", darwin: "/Users/u", win32: "C:\\Users\\u" };

const setupOf = (name) => HOSTS.find((host) => host.name === name).setup;

function systemOf(platform, env = {}, existing = []) {
  const exists = (path) => existing.includes(path);
  return { platform, env, home: HOMES[platform], exists, namesIn: () => ["Other_1", "Claude_abc"] };
}

const locate = (name, ...system) => setupOf(name).locate(systemOf(...system));

test("each host has a name of its own, and a way to set up the features that it offers", () => {
  expect(new Set(HOSTS.map(({ name }) => name)).size).toBe(HOSTS.length);
  for (const { name, setup } of HOSTS) {
    for (const feature of setup?.plugin ? [] : (setup?.features ?? [])) {
      expect(
        setup.hooks.entriesFor([feature]).flatMap((entry) => (entry.turns ? "turns" : setup.hooks.featuresOf(entry))),
        name,
      ).toContain(feature);
    }
  }
});

test.each([
  ["unheard-of", true, undefined, 50],
  ["constructor", true, undefined, 50],
  ["codex-mcp-client", true, undefined, 280],
  ["gemini-cli-mcp-client", true, undefined, 570],
  ["opencode", false, undefined, 50],
  ["opencode", true, undefined, Infinity],
  ["claude-code", true, undefined, 110],
  ["claude-code", true, 27 * 3600, 110],
  ["claude-code", true, 0, 110],
  ["claude-code", true, 30, 30],
  ["Visual Studio Code - Insiders", false, undefined, Infinity],
  ["Cline", false, 600, 600],
  ["Cline", false, 0, Infinity],
])("%s (progress token %s, setting %s) waits %d s", (name, token, setting, seconds) => {
  expect(waitBudget(hostOfClient(name), token, setting, {})).toBe(seconds * 1000);
});

test.each([
  ["0", true, 27 * 3600],
  ["0", false, 25 * 60],
  ["600000", true, 590],
  ["5000", true, 4],
  ["", true, 110],
  ["never", true, 110],
  ["-1", true, 110],
])("Claude Code, backgrounding after %j ms (progress token %s), waits %d s", (limit, token, seconds) => {
  const env = { CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: limit };
  expect(waitBudget(hostOfClient("claude-code"), token, undefined, env)).toBe(seconds * 1000);
});

test.each([
  ["claude-code", "darwin", {}, "/Users/u/.claude.json"],
  ["claude-code", "linux", { CLAUDE_CONFIG_DIR: "/c" }, "/c/.claude.json"],
  ["codex", "win32", {}, "C:\\Users\\u\\.codex\\config.toml"],
  ["codex", "linux", { CODEX_HOME: "/c" }, "/c/config.toml"],
  ["gemini", "linux", { GEMINI_CLI_HOME: "/g" }, "/g/.gemini/settings.json"],
  ["opencode", "win32", {}, "C:\\Users\\u\\.config\\opencode\\opencode.json"],
  ["opencode", "darwin", { XDG_CONFIG_HOME: "/x" }, "/x/opencode/opencode.json"],
  ["opencode", "linux", { OPENCODE_CONFIG_DIR: "/o" }, "/o/opencode.json"],
  ["opencode", "linux", { OPENCODE_CONFIG: "/o/mine.json" }, "/o/mine.json"],
  ["vscode", "darwin", {}, "/Users/u/Library/Application Support/Code/User/mcp.json"],
  ["vscode", "win32", { APPDATA: "D:\\Data" }, "D:\\Data\\Code\\User\\mcp.json"],
  ["vscode", "linux", { XDG_CONFIG_HOME: "/x" }, "/x/Code/User/mcp.json"],
  ["vscode", "linux", { VSCODE_PORTABLE: "/p" }, "/p/user-data/User/mcp.json"],
  ["claude-desktop", "darwin", {}, "/Users/u/Library/Application Support/Claude/claude_desktop_config.json"],
  ["claude-desktop", "win32", {}, "C:\\Users\\u\\AppData\\Roaming\\Claude\\claude_desktop_config.json"],
])("%s on %s with %j", (name, platform, env, file) => {
  expect(locate(name, platform, env).files.at(-1)).toBe(file);
});

test("Claude Code's hooks move with its folder", () => {
  expect(setupOf("claude-code").hooks.file(systemOf("linux", { CLAUDE_CONFIG_DIR: "/c" }))).toBe("/c/settings.json");
});

test.each([
  ["claude-desktop", "win32", "C:\\Users\\u\\AppData\\Local\\Packages\\Claude_abc\\LocalCache\\Roaming\\Claude"],
  ["vscode", "linux", "/home/u/.config/Code - Insiders/User"],
  ["vscode", "linux", "/home/u/.vscode-server/data/User"],
])("%s on %s is found in %s", (name, platform, folder) => {
  expect(locate(name, platform, {}, [folder]).folder).toBe(folder);
});

test.each(["Stop", "UserPromptSubmit", "PermissionRequest", "Later"])("%s gets no updates", (event) => {
  const { hook } = hostOfClient("claude-code");
  expect(hook.read({ hook_event_name: event, session_id: "s" })?.output).toBeUndefined();
});

test("a failed tool call gets updates under its own event's name", () => {
  const { output } = hostOfClient("claude-code").hook.read({ hook_event_name: "PostToolUseFailure", session_id: "s" });
  expect(output("Hi").hookSpecificOutput.hookEventName).toBe("PostToolUseFailure");
});

test.each(["1e6", "1_000_000", "1000000"])("Claude Code's limit may be written %s", (limit) => {
  const env = { CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: limit };
  expect(waitBudget(hostOfClient("claude-code"), true, undefined, env)).toBe(990_000);
});
