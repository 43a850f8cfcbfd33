import type { Host } from "./shared/host.ts";
import { applicationData, inFolder, type Location, pathIn, type System } from "./shared/system.ts";

function userFolder(system: System): string {
  const { VSCODE_PORTABLE, VSCODE_APPDATA } = system.env;
  if (VSCODE_PORTABLE) return pathIn(system, VSCODE_PORTABLE, "user-data/User");
  const data = VSCODE_APPDATA || applicationData(system);
  const stable = pathIn(system, data, "Code/User");
  const insiders = pathIn(system, data, "Code - Insiders/User");
  const remote = pathIn(system, system.home, ".vscode-server/data/User");
  return [stable, insiders, remote].find(system.exists) ?? stable;
}

function locate(system: System): Location {
  const folder = userFolder(system);
  // The folder of a profile that the person made is named by a hexadecimal number.
  const ids = system.namesIn(pathIn(system, folder, "profiles")).filter((name) => /^-?[\da-f]+$/.test(name));
  const profiles = ids.map((id) => pathIn(system, folder, "profiles", id, "mcp.json"));
  return { ...inFolder(system, folder, "mcp.json"), profiles };
}

export default {
  name: "vscode",
  label: "VS Code",
  clientName: /^Visual Studio Code( - Insiders)?$/,
  waitBudget: Infinity,
  setup: { program: "code", locate, servers: "servers", type: "stdio" },
} satisfies Host;
