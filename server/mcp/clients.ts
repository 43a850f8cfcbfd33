import { HOUR, MINUTE, SECOND } from "../protocol/limits.ts";

interface Profile {
  label: string;
  /** A little under the time at which the client cuts a call. */
  budget: number;
  /** The budget when the call has a progress token, for clients whose clock progress resets. */
  withProgress?: number;
  /** The name under which `ask_user` is listed. */
  askUser?: string;
  /** It sends a cancellation after every result, so a late one means nothing. */
  cancelsAfterSuccess?: boolean;
}

const DEFAULT_BUDGET = 50 * SECOND;

/** By `clientInfo.name`. docs/clients.md gives the source of each figure. */
const PROFILES = new Map<string, Profile>([
  ["codex-mcp-client", { label: "Codex", budget: 280 * SECOND }],
  // Gemini CLI hides an MCP tool that has the name of its own ask_user.
  ["gemini-cli-mcp-client", { label: "Gemini CLI", budget: 570 * SECOND, askUser: "ask_user_popup" }],
  ["opencode", { label: "opencode", budget: DEFAULT_BUDGET, withProgress: Infinity, cancelsAfterSuccess: true }],
  ["claude-code", { label: "Claude Code", budget: 25 * MINUTE, withProgress: 27 * HOUR }],
  ["Visual Studio Code", { label: "VS Code", budget: Infinity }],
  ["goose", { label: "Goose", budget: 280 * SECOND }],
  ["claude-ai", { label: "Claude Desktop", budget: DEFAULT_BUDGET }],
  ["cursor-vscode", { label: "Cursor", budget: DEFAULT_BUDGET }],
]);

export function profileOf(clientName = ""): Profile {
  const known = PROFILES.get(clientName.replace(/ - Insiders$/, ""));
  return known ?? { label: clientName.slice(0, 80) || "An agent", budget: DEFAULT_BUDGET };
}

/** How long a call may block, in milliseconds. */
export function waitBudget(profile: Profile, hasProgressToken: boolean, waitSeconds?: number): number {
  if (waitSeconds !== undefined) return waitSeconds === 0 ? Infinity : waitSeconds * SECOND;
  return (hasProgressToken ? profile.withProgress : undefined) ?? profile.budget;
}
