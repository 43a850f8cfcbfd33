import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../protocol/errors.ts";
import { WINDOW_MODES, type WindowSettings } from "../protocol/window-settings.ts";
import { readJsonFile } from "./json-file.ts";
import { homeFolder } from "./paths.ts";
import { PHONE_SETTINGS, type PhoneSettings } from "./phone-settings.ts";

/** In the order in which they are listed. */
export const TOOL_NAMES = [
  "ask_user",
  "ask_user_multiple",
  "request_user_input",
  "request_approval",
  "report_result",
  "interactive_feedback",
  "await_decision",
  "inbox_status",
] as const;

export type ToolName = (typeof TOOL_NAMES)[number];

export interface Settings extends PhoneSettings {
  home: string;
  browser?: string;
  /** `POPASK_BROWSER=terminal`. It is for scripts, so `browser` stays unset for agents. */
  asksInTerminal?: boolean;
  window?: WindowSettings["mode"];
  /** In seconds. */
  permissionDelay?: number;
  port?: number;
  /** 0 blocks until the answer. */
  waitSeconds?: number;
  tools?: ToolName[];
  /** 0 keeps settled requests for good. */
  keepDays?: number;
  /** Names that look like settings and are none. */
  warnings: string[];
}

const NAMES = [
  "POPASK_BROWSER",
  "POPASK_WINDOW",
  "POPASK_PERMISSION_DELAY",
  "POPASK_PORT",
  "POPASK_WAIT_SECONDS",
  "POPASK_TOOLS",
  "POPASK_KEEP_DAYS",
  ...PHONE_SETTINGS,
] as const;

interface Given {
  value: unknown;
  /** The setting and where it was given, for errors. */
  origin: string;
}

function wrong({ value, origin }: Given, expected: string): never {
  throw new InputError(`${origin} must be ${expected}, not ${JSON.stringify(value)}.`);
}

function numberOf({ value }: Given): number {
  return typeof value === "number" || typeof value === "string" ? Number(value) : Number.NaN;
}

function readBrowser(given: Given): string {
  return typeof given.value === "string" ? given.value.trim() : wrong(given, "a program, default, terminal or none");
}

function readWindow(given: Given): WindowSettings["mode"] {
  return (
    WINDOW_MODES.find((mode) => mode === String(given.value).trim().toLowerCase()) ?? wrong(given, "auto, now or quiet")
  );
}

function readPort(given: Given): number {
  const port = numberOf(given);
  return Number.isInteger(port) && port >= 1 && port <= 65535 ? port : wrong(given, "a port from 1 to 65535");
}

function readSeconds(given: Given): number {
  const seconds = numberOf(given);
  return Number.isFinite(seconds) && seconds >= 0 ? seconds : wrong(given, "a number of seconds, 0 or more");
}

function readDays(given: Given): number {
  const days = numberOf(given);
  return Number.isInteger(days) && days >= 0 ? days : wrong(given, "a whole number of days, or 0 to keep everything");
}

function urlOf({ value }: Given): URL | undefined {
  return typeof value === "string" && URL.canParse(value) ? new URL(value) : undefined;
}

function readPublicUrl(given: Given): string {
  const url = urlOf(given);
  if (url?.protocol === "http:") wrong(given, "an https address (plain http would show your answers to the network)");
  if (url?.protocol === "https:" && url.href === `${url.origin}/`) return url.origin;
  return wrong(given, "an https address with no path, such as https://laptop.example.ts.net");
}

function readNotifyUrl(given: Given): string {
  const url = urlOf(given);
  return url && /^https?:$/.test(url.protocol) ? url.href : wrong(given, "the whole address of a topic, from https://");
}

function readTools(given: Given): ToolName[] {
  const names = String(given.value)
    .split(/[\s,]+/)
    .filter(Boolean);
  const tools = names.map((name) => TOOL_NAMES.find((tool) => tool === name.replace(/_popup$/, "")));
  if (tools.length === 0 || tools.includes(undefined)) wrong(given, `a list of ${TOOL_NAMES.join(", ")}`);
  return tools.filter((tool) => tool !== undefined);
}

/** `POPASK_WAIT_SECONDS`, `wait_seconds` and `waitSeconds` are one key. */
function settingFor(key: string) {
  const plain = (name: string) => name.toLowerCase().replace(/^popask|[_-]/g, "");
  return NAMES.find((name) => plain(name) === plain(key));
}

function readConfig(file: string): [string, unknown][] {
  const config = existsSync(file) ? (readJsonFile(file) ?? {}) : {};
  if (typeof config !== "object" || Array.isArray(config)) throw new InputError(`${file} must hold a JSON object.`);
  return Object.entries(config);
}

/** The environment wins over config.json. Throws an `InputError` that names a setting whose value is wrong. */
export function readSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  const home = homeFolder(env);
  const file = join(home, "config.json");
  const given = new Map<string, Given>();
  const warnings: string[] = [];
  const take = (name: string | undefined, value: unknown, origin: string) => {
    if (!name) warnings.push(`${origin} is not a setting. The settings are ${NAMES.join(", ")}.`);
    else if (value !== null && String(value).trim() !== "") given.set(name, { value, origin });
  };
  for (const [key, value] of readConfig(file)) take(settingFor(key), value, `${key} in ${file}`);
  for (const [key, value] of Object.entries(env)) {
    if (key.startsWith("POPASK_") && key !== "POPASK_HOME" && value !== undefined) {
      take(
        NAMES.find((name) => name === key),
        value,
        key,
      );
    }
  }
  const read = <T>(name: (typeof NAMES)[number], reader: (given: Given) => T) => {
    const setting = given.get(name);
    return setting && reader(setting);
  };
  const browser = read("POPASK_BROWSER", readBrowser);
  const [port, publicPort] = [read("POPASK_PORT", readPort), read("POPASK_PUBLIC_PORT", readPort)];
  if (port !== undefined && port === publicPort) {
    throw new InputError(`POPASK_PUBLIC_PORT must differ from POPASK_PORT, and both are ${port}.`);
  }
  return {
    home,
    warnings,
    ...(browser === "terminal" ? { asksInTerminal: true } : { browser }),
    window: read("POPASK_WINDOW", readWindow),
    permissionDelay: read("POPASK_PERMISSION_DELAY", readSeconds),
    port,
    waitSeconds: read("POPASK_WAIT_SECONDS", readSeconds),
    tools: read("POPASK_TOOLS", readTools),
    keepDays: read("POPASK_KEEP_DAYS", readDays),
    publicUrl: read("POPASK_PUBLIC_URL", readPublicUrl),
    publicPort,
    notifyUrl: read("POPASK_NOTIFY_URL", readNotifyUrl),
    notifyAfter: read("POPASK_NOTIFY_AFTER", readSeconds),
  };
}
