import { SECOND } from "../../protocol/limits.ts";
import { strings } from "../shared/hook-format.ts";
import type { Host } from "../shared/host.ts";
import {
  type Feature,
  type HookEntry,
  type Installation,
  PROMPT_TIME_OUT,
  type Problem,
  turnEntries,
} from "../shared/setup.ts";
import { inFolder, pathIn, SESSION_VARIABLES, type System } from "../shared/system.ts";
import { hook } from "./hook.ts";

const PERMISSION_HOOK: HookEntry = {
  event: "PermissionRequest",
  timeout: PROMPT_TIME_OUT,
  // Codex shows no prompt of its own while the hook runs.
  statusMessage: "Waiting for your answer in the popask window",
};

function entriesFor(features: Feature[]): HookEntry[] {
  const turns = turnEntries(features, ["SessionStart", "UserPromptSubmit", "Stop", "Interrupt", "SessionEnd"]);
  if (!features.includes("permissions")) return turns;
  // The first prompt gives the session its name.
  return [PERMISSION_HOOK, ...(turns.length > 0 ? turns : [{ event: "UserPromptSubmit", isOptional: true }])];
}

const folderOf = (system: System) => system.env.CODEX_HOME || pathIn(system, system.home, ".codex");

function check({ system, file, entry, features, read }: Installation): Problem[] {
  const problems: Problem[] = [];
  const passed = strings(entry.fields.env_vars, Object.keys(entry.env));
  const screens = ["DISPLAY", "WAYLAND_DISPLAY"].filter((name) => system.env[name]);
  if (system.platform === "linux" && screens.length > 0 && !screens.some((name) => passed.includes(name))) {
    problems.push({ text: `The entry in ${file} does not pass on ${screens.join(" or ")}.` });
  }
  if (features.length > 0 && read(file, "features", "hooks") === false) {
    problems.push({ text: `features.hooks in ${file} turns popask's hook off.`, remedy: "Remove that setting." });
  }
  return problems;
}

export default {
  name: "codex",
  label: "Codex",
  clientName: /^codex-mcp-client$/,
  waitBudget: 280 * SECOND,
  sessionOfCall: ({ threadId }) => threadId,
  setup: {
    program: "codex",
    locate: (system) => inFolder(system, folderOf(system), "config.toml"),
    servers: "mcp_servers",
    timeOut: { key: "tool_timeout_sec", unit: SECOND, usual: 300 * SECOND },
    // Without `omit_tools_from`, the model must look the tools up and then call them from a script.
    lists: { env_vars: SESSION_VARIABLES, omit_tools_from: ["code_mode", "deferred"] },
    features: ["permissions", "turns"],
    whyNot: { prompts: "it has no hook for questions or plans" },
    hooks: {
      file: (system) => pathIn(system, folderOf(system), "hooks.json"),
      grouped: true,
      usualTimeout: 600,
      entriesFor,
      featuresOf: ({ event }) => (event === PERMISSION_HOOK.event ? ["permissions"] : []),
      advice: "Codex runs a hook only once you trust it: type /hooks there.",
    },
    check,
  },
  hook,
} satisfies Host;
