import { posix } from "node:path";
import { DESKTOP_VARIABLES, isOverSsh, SSH_VARIABLES } from "../client/desktop.ts";
import { InputError } from "../protocol/errors.ts";
import { SECOND } from "../protocol/limits.ts";
import type { Path, Table } from "./format.ts";
import type { Location, System } from "./locations.ts";
import * as locations from "./locations.ts";

export interface HookShape {
  /** The list of hooks that run after a tool call. */
  list: Path;
  item(command: string): Table;
  /** Keys without which the client rejects the file. */
  required?: Table;
}

export interface Client {
  /** As typed after `popask install`. */
  name: string;
  label: string;
  /** Its command on PATH, if it has one. */
  program?: string;
  locate(system: System): Location;
  /** The key of the table of servers. */
  servers: string;
  type?: string;
  /** The program and its arguments are one list under `command`. */
  joinsCommand?: boolean;
  envKey?: string;
  /** The entry's time-out setting. `unit` and `usual` are in milliseconds. */
  timeOut?: { key: string; unit: number; usual: number; progressResets?: boolean };
  /** Lists in the entry that must have these items. */
  lists?: Record<string, string[]>;
  /** On Linux, the variables that the entry must give for a window to open. */
  desktopEnv?(system: System): Record<string, string>;
  hook?: HookShape;
}

/** Passed by name, since their values change with each login. */
export const SESSION_VARIABLES = [...DESKTOP_VARIABLES, "BROWSER", ...SSH_VARIABLES];

function thoseSet(env: NodeJS.ProcessEnv, names: readonly string[], valueFor: (name: string) => string) {
  return Object.fromEntries(names.filter((name) => env[name]).map((name) => [name, valueFor(name)]));
}

export const CLIENTS: Client[] = [
  {
    name: "claude-code",
    label: "Claude Code",
    program: "claude",
    locate: locations.claudeCode,
    servers: "mcpServers",
    type: "stdio",
    timeOut: { key: "timeout", unit: 1, usual: 100_000 * SECOND },
    hook: {
      list: ["hooks", "PostToolUse"],
      item: (command) => ({ matcher: "*", hooks: [{ type: "command", command }] }),
    },
  },
  {
    name: "codex",
    label: "Codex",
    program: "codex",
    locate: locations.codex,
    servers: "mcp_servers",
    timeOut: { key: "tool_timeout_sec", unit: SECOND, usual: 300 * SECOND },
    // Without `omit_tools_from`, the model must look the tools up and then call them from a script.
    lists: { env_vars: SESSION_VARIABLES, omit_tools_from: ["code_mode", "deferred"] },
  },
  {
    name: "gemini",
    label: "Gemini CLI",
    program: "gemini",
    locate: locations.gemini,
    servers: "mcpServers",
    timeOut: { key: "timeout", unit: 1, usual: 600 * SECOND },
    // It takes XAUTHORITY for a secret. An empty one would hide X's default file, so that is the fallback.
    desktopEnv: ({ home }) => ({ XAUTHORITY: `\${XAUTHORITY:-${posix.join(home, ".Xauthority")}}` }),
  },
  {
    name: "opencode",
    label: "opencode",
    program: "opencode",
    locate: locations.opencode,
    servers: "mcp",
    type: "local",
    joinsCommand: true,
    envKey: "environment",
    timeOut: { key: "timeout", unit: 1, usual: 60 * SECOND, progressResets: true },
  },
  {
    name: "cursor",
    label: "Cursor",
    program: "cursor",
    locate: locations.cursor,
    servers: "mcpServers",
    type: "stdio",
    desktopEnv: ({ env }) => thoseSet(env, SESSION_VARIABLES, (name) => `\${env:${name}}`),
    hook: { list: ["hooks", "postToolUse"], item: (command) => ({ command }), required: { version: 1, hooks: {} } },
  },
  { name: "vscode", label: "VS Code", program: "code", locate: locations.vscode, servers: "servers", type: "stdio" },
  {
    name: "claude-desktop",
    label: "Claude Desktop",
    locate: locations.claudeDesktop,
    servers: "mcpServers",
    // It takes only fixed values. The screen's name outlasts a login, and the server finds the rest by itself.
    desktopEnv: ({ env }) =>
      thoseSet(env, isOverSsh(env) ? [] : ["DISPLAY", "WAYLAND_DISPLAY"], (name) => env[name] ?? ""),
  },
];

/** The one client that a command's arguments name. */
export function namedClient(words: string[]): Client {
  const client = CLIENTS.find(({ name }) => name === words[0]?.toLowerCase());
  if (client && words.length === 1) return client;
  const fault =
    words.length === 1 ? `${JSON.stringify(words[0])} is not a client that popask knows` : "Name one client";
  throw new InputError(`${fault}. The clients are ${CLIENTS.map(({ name }) => name).join(", ")}.`);
}
