import type { SessionEvent } from "../protocol/session.ts";
import {
  askedId,
  followsToolCall,
  type HookFormat,
  type HookInput,
  promptEvent,
  strings,
} from "./shared/hook-format.ts";
import type { Host } from "./shared/host.ts";
import { turnEntries } from "./shared/setup.ts";
import { inFolder, pathIn, SESSION_VARIABLES, variablesSet } from "./shared/system.ts";

function changeOf({ hook_event_name: event, prompt, status }: HookInput): SessionEvent | undefined {
  if (event === "beforeSubmitPrompt") return promptEvent(prompt);
  if (event === "sessionEnd") return { type: "end" };
  // This event does not hold the agent's last message.
  if (event === "stop")
    return { type: "stop", failed: status === "error", message: status === "aborted" ? undefined : "" };
  return undefined;
}

const hook: HookFormat = {
  read(input) {
    const event = { session: strings(input.conversation_id)[0], projects: strings(input.workspace_roots, input.cwd) };
    if (!followsToolCall(input)) return { ...event, change: changeOf(input) };
    return {
      ...event,
      requestId: askedId(input.tool_name, input.tool_output),
      output: (text) => ({ additional_context: text }),
    };
  },
  silence: "{}\n",
};

export default {
  name: "cursor",
  label: "Cursor",
  clientName: /^cursor-vscode$/,
  startsOutsideProject: true,
  setup: {
    program: "cursor",
    locate: (system) => inFolder(system, pathIn(system, system.home, ".cursor"), "mcp.json"),
    servers: "mcpServers",
    type: "stdio",
    // Cursor starts the server in the home folder, and may name no root.
    env: { CURSOR_WORKSPACE_FOLDER: `\${workspaceFolder}` },
    desktopEnv: (system) => variablesSet(system, SESSION_VARIABLES, (name) => `\${env:${name}}`),
    // A list written to ~/.cursor/permissions.json would replace the one that the person keeps in the app.
    advice:
      "Cursor asks before it runs a tool, and no window opens until you agree. " +
      "To allow popask's tools, add popask:* to the MCP allowlist in Cursor's settings.",
    features: ["hook", "turns"],
    whyNot: { prompts: "its questions run no hook", permissions: "it ignores a hook's approval" },
    hooks: {
      file: (system) => pathIn(system, system.home, ".cursor", "hooks.json"),
      grouped: false,
      required: { version: 1, hooks: {} },
      entriesFor: (features) => [
        ...(features.includes("hook") ? [{ event: "postToolUse" }] : []),
        ...turnEntries(features, ["beforeSubmitPrompt", "stop", "sessionEnd"]),
      ],
      featuresOf: ({ event }) => (event === "postToolUse" ? ["hook"] : []),
    },
  },
  hook,
} satisfies Host;
