import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../protocol/errors.ts";
import { WINDOW_MODES } from "../protocol/window-settings.ts";
import { readJsonFile } from "./json-file.ts";
import { homeFolder } from "./paths.ts";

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

const wordOf = (value: unknown) => (typeof value === "string" ? value.trim() : undefined);
const urlOf = (value: unknown) => (typeof value === "string" && URL.canParse(value) ? new URL(value) : undefined);

const numberThat = (fits: (number: number) => boolean) => (value: unknown) =>
  ["number", "string"].includes(typeof value) && fits(Number(value)) ? Number(value) : undefined;

function readTools(value: unknown): ToolName[] | undefined {
  const names = String(value).match(/[^\s,]+/g);
  const tools = names?.map((name) => TOOL_NAMES.find((tool) => tool === name.replace(/_popup$/, "")));
  return tools?.every((tool) => tool !== undefined) ? tools : undefined;
}

const PORT = {
  expected: "a port from 1 to 65535",
  read: numberThat((port) => Number.isInteger(port) && port >= 1 && port <= 65535),
};
const SECONDS = {
  expected: "a number of seconds, 0 or more",
  read: numberThat((seconds) => Number.isFinite(seconds) && seconds >= 0),
};

/** Each setting's `read` gives `undefined` for a value that is not what is `expected`. */
const SETTINGS = {
  browser: { name: "POPASK_BROWSER", expected: "a program, default, terminal or none", read: wordOf },
  window: {
    name: "POPASK_WINDOW",
    expected: "auto, now or quiet",
    read: (value: unknown) => WINDOW_MODES.find((mode) => mode === wordOf(value)?.toLowerCase()),
  },
  permissionDelay: { name: "POPASK_PERMISSION_DELAY", ...SECONDS },
  port: { name: "POPASK_PORT", ...PORT },
  /** 0 blocks until the answer. */
  waitSeconds: { name: "POPASK_WAIT_SECONDS", ...SECONDS },
  tools: { name: "POPASK_TOOLS", expected: `a list of ${TOOL_NAMES.join(", ")}`, read: readTools },
  keepDays: {
    name: "POPASK_KEEP_DAYS",
    expected: "a whole number of days, or 0 to keep everything",
    read: numberThat((days) => Number.isInteger(days) && days >= 0),
  },
  /** The origin of the person's HTTPS proxy. */
  publicUrl: {
    name: "POPASK_PUBLIC_URL",
    expected:
      "an https address with no path, such as https://laptop.example.ts.net (plain http would show your answers)",
    read: (value: unknown) => /^(https:\/\/[^/@]+)\/$/.exec(urlOf(value)?.href ?? "")?.[1],
  },
  /** The loopback port that the proxy points at. */
  publicPort: { name: "POPASK_PUBLIC_PORT", ...PORT },
  notifyUrl: {
    name: "POPASK_NOTIFY_URL",
    expected: "the whole address of a topic, from https://",
    read: (value: unknown) => /^https?:.*/.exec(urlOf(value)?.href ?? "")?.[0],
  },
  notifyAfter: { name: "POPASK_NOTIFY_AFTER", ...SECONDS },
};

export type Settings = { [Key in keyof typeof SETTINGS]?: ReturnType<(typeof SETTINGS)[Key]["read"]> } & {
  home: string;
  /** `POPASK_BROWSER=terminal`. It is for scripts, so `browser` stays unset for agents. */
  asksInTerminal?: boolean;
  /** Names that look like settings and are none. */
  warnings: string[];
};

const NAMES = Object.values(SETTINGS).map(({ name }) => name);

/** In config.json, `POPASK_WAIT_SECONDS`, `wait_seconds` and `waitSeconds` are one key. */
const plain = (name: string) => name.toLowerCase().replace(/^popask|[_-]/g, "");

/** What config.json gives, and then what the environment does. `name` is absent for what is no setting. */
function givenSettings(file: string, env: NodeJS.ProcessEnv) {
  const config = existsSync(file) ? (readJsonFile(file) ?? {}) : {};
  if (typeof config !== "object" || Array.isArray(config)) throw new InputError(`${file} must hold a JSON object.`);
  const inFile = Object.entries(config).map(([key, value]) => {
    return { name: NAMES.find((name) => plain(name) === plain(key)), value, origin: `${key} in ${file}` };
  });
  const variables = Object.keys(env).filter((key) => /^POPASK_(?!HOME$)/.test(key) && env[key] !== undefined);
  const inEnv = variables.map((key) => ({ name: NAMES.find((name) => name === key), value: env[key], origin: key }));
  return [...inFile, ...inEnv];
}

/** The environment wins over config.json. Throws an `InputError` that names a setting whose value is wrong. */
export function readSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  const home = homeFolder(env);
  const given = givenSettings(join(home, "config.json"), env);
  const strangers = given.filter(({ name }) => !name);
  const warnings = strangers.map(({ origin }) => `${origin} is not a setting. The settings are ${NAMES.join(", ")}.`);
  const settings: Settings = { home, warnings };
  for (const [key, { name, expected, read }] of Object.entries(SETTINGS)) {
    const last = given.findLast((each) => each.name === name && String(each.value ?? "").trim() !== "");
    if (!last) continue;
    const value = read(last.value);
    // A topic's address is a secret, and this error reaches agents and pasted reports.
    const instead = key === "notifyUrl" ? "" : `, not ${JSON.stringify(last.value)}`;
    if (value === undefined) throw new InputError(`${last.origin} must be ${expected}${instead}.`);
    Object.assign(settings, key === "browser" && value === "terminal" ? { asksInTerminal: true } : { [key]: value });
  }
  if (settings.port !== undefined && settings.port === settings.publicPort) {
    throw new InputError(`POPASK_PUBLIC_PORT must differ from POPASK_PORT, and both are ${settings.port}.`);
  }
  return settings;
}
