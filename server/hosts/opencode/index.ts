import { SECOND } from "../../protocol/limits.ts";
import type { Host } from "../shared/host.ts";
import { inFolder, type Location, pathIn, type System, xdgConfig } from "../shared/system.ts";
import { hook } from "./hook.ts";
import { readPluginFile, writePluginFile } from "./plugin-file.ts";

/** opencode follows the XDG layout on every system. */
const folderOf = (system: System) => system.env.OPENCODE_CONFIG_DIR || pathIn(system, xdgConfig(system), "opencode");

function locate(system: System): Location {
  const usual = inFolder(system, folderOf(system), "opencode.jsonc", "opencode.json");
  const named = system.env.OPENCODE_CONFIG;
  return named ? { ...usual, files: [pathIn(system, named)] } : usual;
}

export default {
  name: "opencode",
  label: "opencode",
  clientName: /^opencode$/,
  waitBudgetWithProgress: Infinity,
  cancelsAfterSuccess: true,
  sessionOfCall: (meta) => meta["ai.opencode/sessionID"],
  setup: {
    program: "opencode",
    locate,
    servers: "mcp",
    otherServers: ["mcp", "servers"],
    type: "local",
    joinsCommand: true,
    envKey: "environment",
    timeOut: { key: "timeout", unit: 1, usual: 60 * SECOND, progressResets: true },
    // Otherwise opencode 2 offers the tools only to scripts that the model writes.
    fields: { codemode: false },
    features: ["prompts", "permissions", "turns"],
    advice: "In opencode 2 its own questions stay in the terminal, since a plugin cannot answer them there.",
    plugin: {
      file: (system) => pathIn(system, folderOf(system), "plugins", "popask.js"),
      write: writePluginFile,
      read: readPluginFile,
    },
  },
  hook,
} satisfies Host;
