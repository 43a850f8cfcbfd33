import { SECOND } from "../../protocol/limits.ts";
import { strings } from "../shared/hook-format.ts";
import {
  type Feature,
  type HookEntry,
  type Installation,
  PROMPT_TIME_OUT,
  type Problem,
  type Setup,
  WAKE_TIME_OUT,
} from "../shared/setup.ts";
import { pathIn, type System } from "../shared/system.ts";

const PROMPT_TOOLS = ["AskUserQuestion", "ExitPlanMode"];
const PROMPTS = PROMPT_TOOLS.join("|");
const ALL_BUT_PROMPTS = `^(?!(${PROMPTS})$).*`;
/** In seconds, for the hooks that never wait for the person. */
const SHORT_TIME_OUT = 10;

const folderOf = (system: System) =>
  pathIn(system, system.env.CLAUDE_CONFIG_DIR || pathIn(system, system.home, ".claude"));
const settingsFile = (system: System) => pathIn(system, folderOf(system), "settings.json");

function promptEntries(features: Feature[]): HookEntry[] {
  const [prompts, permissions] = [features.includes("prompts"), features.includes("permissions")];
  if (!prompts && !permissions) return features.includes("hook") ? [{ event: "PostToolUse", matcher: "*" }] : [];
  const oneKind = prompts ? PROMPTS : ALL_BUT_PROMPTS;
  const matcher = prompts && permissions ? "*" : oneKind;
  return [
    { event: "PermissionRequest", matcher, timeout: PROMPT_TIME_OUT, withoutShell: true },
    // An answer in the terminal does not end the hook above. These events show that there was one.
    { event: "PostToolUse", matcher: "*", timeout: SHORT_TIME_OUT },
    { event: "PostToolUseFailure", matcher: "*", timeout: SHORT_TIME_OUT },
    { event: "UserPromptSubmit", timeout: SHORT_TIME_OUT },
    { event: "Stop", timeout: SHORT_TIME_OUT },
  ];
}

const TURN_ENTRIES: HookEntry[] = [
  ...["SessionStart", "UserPromptSubmit", "SessionEnd"].map((event) => ({
    event,
    timeout: SHORT_TIME_OUT,
    turns: true,
  })),
  ...["Stop", "StopFailure"].map((event) => ({ event, timeout: WAKE_TIME_OUT, turns: true, asyncRewake: true })),
];

/** Reminds a session of its decisions after a compaction. It has no matcher, since `--turns` shares this hook. */
const AFTER_COMPACTION: HookEntry = { event: "SessionStart", timeout: SHORT_TIME_OUT, isOptional: true };

function entriesFor(features: Feature[]): HookEntry[] {
  const turnEntries = features.includes("turns") ? TURN_ENTRIES : [];
  const isFree = ({ event }: HookEntry) => !turnEntries.some((entry) => entry.event === event);
  const compaction = features.length > 0 ? [AFTER_COMPACTION] : [];
  return [...[...promptEntries(features), ...compaction].filter(isFree), ...turnEntries];
}

/** The person may have narrowed the matcher to a list of tools. */
function featuresOf({ event, matcher }: HookEntry): Feature[] {
  if (event === "PostToolUse") return ["hook"];
  if (event !== "PermissionRequest") return [];
  if (!matcher || matcher === "*" || matcher === ".*") return ["prompts", "permissions"];
  const tools = matcher.split(/[|,]/).map((name) => name.trim());
  return tools.map((name) => (PROMPT_TOOLS.includes(name) ? "prompts" : "permissions"));
}

function check({ system, features, read }: Installation): Problem[] {
  const file = settingsFile(system);
  const problems: Problem[] = [];
  // These lists win over `permissions.allow`.
  for (const list of ["deny", "ask"]) {
    const rule = strings(read(file, "permissions", list)).find((rule) => /^mcp__(popask(__\*)?|\*)$/.test(rule));
    if (rule) problems.push({ text: `permissions.${list} in ${file} has ${rule}.`, remedy: "Remove that rule." });
  }
  if (features.length > 0 && read(file, "disableAllHooks") === true) {
    problems.push({ text: `disableAllHooks in ${file} turns popask's hooks off.`, remedy: "Remove that setting." });
  }
  return problems;
}

export const setup: Setup = {
  program: "claude",
  locate: (system) => ({
    folder: folderOf(system),
    files: [pathIn(system, system.env.CLAUDE_CONFIG_DIR || system.home, ".claude.json")],
  }),
  servers: "mcpServers",
  type: "stdio",
  timeOut: { key: "timeout", unit: 1, usual: 100_000 * SECOND },
  allowTools: { file: settingsFile, list: ["permissions", "allow"], rule: "mcp__popask" },
  features: ["hook", "prompts", "permissions", "turns"],
  hooks: { file: settingsFile, grouped: true, usualTimeout: 600, entriesFor, featuresOf },
  check,
};
