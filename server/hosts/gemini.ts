import { posix } from "node:path";
import { SECOND } from "../protocol/limits.ts";
import { strings } from "./shared/hook-format.ts";
import type { Host } from "./shared/host.ts";
import type { Installation, Problem } from "./shared/setup.ts";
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
    // It takes XAUTHORITY for a secret. An empty one would hide X's default file, so that is the fallback.
    desktopEnv: ({ home }) => ({ XAUTHORITY: `\${XAUTHORITY:-${posix.join(home, ".Xauthority")}}` }),
    allowTools: { entryKey: "trust" },
    whyNot: { prompts: UNSAFE, permissions: UNSAFE },
    check,
  },
} satisfies Host;
