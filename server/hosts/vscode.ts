import type { Host } from "./shared/host.ts";
import { applicationData, inFolder, type Location, pathIn, type System } from "./shared/system.ts";

function locate(system: System): Location {
  const { VSCODE_PORTABLE, VSCODE_APPDATA } = system.env;
  if (VSCODE_PORTABLE) return inFolder(system, pathIn(system, VSCODE_PORTABLE, "user-data/User"), "mcp.json");
  const data = VSCODE_APPDATA || applicationData(system);
  const stable = pathIn(system, data, "Code/User");
  const insiders = pathIn(system, data, "Code - Insiders/User");
  const remote = pathIn(system, system.home, ".vscode-server/data/User");
  return inFolder(system, [stable, insiders, remote].find(system.exists) ?? stable, "mcp.json");
}

export default {
  name: "vscode",
  label: "VS Code",
  clientName: /^Visual Studio Code( - Insiders)?$/,
  waitBudget: Infinity,
  setup: { program: "code", locate, servers: "servers", type: "stdio" },
} satisfies Host;
