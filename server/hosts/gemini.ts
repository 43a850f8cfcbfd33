import { posix } from "node:path";
import { SECOND } from "../protocol/limits.ts";
import type { SessionEvent } from "../protocol/session.ts";
import { type HookInput, promptEvent, sessionEventOf, strings } from "./shared/hook-format.ts";
import type { Host } from "./shared/host.ts";
import { type Installation, type Problem, turnEntries } from "./shared/setup.ts";
import { inFolder, pathIn, type System } from "./shared/system.ts";

const UNSAFE = "its hooks can answer only under a policy that approves when a hook fails";

const ASKING_TOOLS = [
  "ask_user_popup",
  "ask_user_multiple",
  "request_user_input",
  "request_approval",
  "interactive_feedback",
];

const folderOf = (system: System) => pathIn(system, system.env.GEMINI_CLI_HOME || system.home, ".gemini");

/** These lists are the person's policy, so `install` reports them and leaves them as they are. */
function check({ system, file, entry, read }: Installation): Problem[] {
  const problems: Problem[] = [];
  const allowed = strings(read(file, "mcp", "allowed"));
  if (allowed.length > 0 && !allowed.includes("popask")) {
    problems.push({ text: `mcp.allowed in ${file} leaves popask out.`, remedy: 'Add "popask" to that list.' });
  }
  if (strings(read(file, "mcp", "excluded")).includes("popask")) {
    problems.push({ text: `mcp.excluded in ${file} names popask.`, remedy: 'Remove "popask" from that list.' });
  }
  const { includeTools, excludeTools } = entry.fields;
  const isOffered = (tool: string) =>
    (includeTools === undefined || strings(includeTools).some((name) => name.split("(")[0] === tool)) &&
    !strings(excludeTools).includes(tool);
  if (!ASKING_TOOLS.some(isOffered)) {
    problems.push({
      text: `popask's entry in ${file} offers no tool that asks.`,
      remedy: "Remove its includeTools and excludeTools.",
    });
  }
  const switches = pathIn(system, folderOf(system), "mcp-server-enablement.json");
  if (read(switches, "popask", "enabled") === false) {
    problems.push({ text: `popask is turned off in ${switches}.`, remedy: "Run: gemini mcp enable popask" });
  }
  return problems;
}

function changeOf(input: HookInput): SessionEvent | undefined {
  if (input.hook_event_name === "BeforeAgent") return promptEvent(input.prompt);
  if (input.hook_event_name === "AfterAgent") return { type: "stop", message: strings(input.prompt_response)[0] ?? "" };
  return sessionEventOf(input);
}

export default {
  name: "gemini",
  label: "Gemini CLI",
  clientName: /^gemini-cli-mcp-client$/,
  waitBudget: 570 * SECOND,
  // It hides an MCP tool that has the name of its own ask_user.
  askUserName: "ask_user_popup",
  setup: {
    program: "gemini",
    locate: (system) => inFolder(system, folderOf(system), "settings.json"),
    servers: "mcpServers",
    timeOut: { key: "timeout", unit: 1, usual: 600 * SECOND },
    // Gemini CLI strips XAUTHORITY as a secret. An empty value would hide X's default file, so the entry names that file.
    desktopEnv: ({ home }) => ({ XAUTHORITY: `\${XAUTHORITY:-${posix.join(home, ".Xauthority")}}` }),
    allowTools: { entryKey: "trust" },
    whyNot: { prompts: UNSAFE, permissions: UNSAFE },
    features: ["turns"],
    hooks: {
      file: (system) => pathIn(system, folderOf(system), "settings.json"),
      grouped: true,
      entriesFor: (features) => turnEntries(features, ["SessionStart", "BeforeAgent", "AfterAgent", "SessionEnd"]),
      featuresOf: () => [],
    },
    check,
  },
  hook: {
    read: (input) => ({ session: strings(input.session_id)[0], projects: strings(input.cwd), change: changeOf(input) }),
    hasOneSession: true,
  },
} satisfies Host;
