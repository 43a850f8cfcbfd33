import { isOverSsh } from "../desktop/environment.ts";
import type { Host } from "./shared/host.ts";
import { applicationData, inFolder, type Location, pathIn, type System, variablesSet } from "./shared/system.ts";

/** The packaged Windows app sees a private copy of AppData, and ignores the usual file once it has one there. */
function packagedFolders(system: System): string[] {
  if (system.platform !== "win32") return [];
  const packages = pathIn(system, system.env.LOCALAPPDATA || pathIn(system, system.home, "AppData/Local"), "Packages");
  const names = system.namesIn(packages).filter((name) => name.startsWith("Claude_"));
  return names.map((name) => pathIn(system, packages, name, "LocalCache/Roaming/Claude"));
}

function locate(system: System): Location {
  const folder = packagedFolders(system).find(system.exists) ?? pathIn(system, applicationData(system), "Claude");
  return inFolder(system, folder, "claude_desktop_config.json");
}

/** Its entry takes only fixed values. The display's name is the same at each login, and the server finds the rest. */
function desktopEnv(system: System): Record<string, string> {
  const names = isOverSsh(system.env) ? [] : ["DISPLAY", "WAYLAND_DISPLAY"];
  return variablesSet(system, names, (name) => system.env[name] ?? "");
}

export default {
  name: "claude-desktop",
  label: "Claude Desktop",
  clientName: /^(claude-ai$|local-agent-mode-)/,
  startsOutsideProject: true,
  setup: { locate, servers: "mcpServers", desktopEnv },
} satisfies Host;
