import { HOUR, MINUTE, SECOND } from "../../protocol/limits.ts";
import type { Host } from "../shared/host.ts";
import { hook } from "./hook.ts";
import { setup } from "./setup.ts";

const USUAL_BACKGROUND_AFTER = 120 * SECOND;

/** Claude Code moves a long call to the background, and the model then goes on without its answer. */
function beforeBackgrounding(env: NodeJS.ProcessEnv): number {
  // Claude Code also reads 1e6 and 64_000.
  const given = Number.parseFloat(env.CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS?.replace(/[_,]/g, "") ?? "");
  if (given === 0) return Infinity;
  const limit = given > 0 ? given : USUAL_BACKGROUND_AFTER;
  return limit - Math.min(10 * SECOND, Math.floor(limit / 5));
}

export default {
  name: "claude-code",
  label: "Claude Code",
  clientName: /^claude-code$/,
  waitBudget: 25 * MINUTE,
  waitBudgetWithProgress: 27 * HOUR,
  longestWait: beforeBackgrounding,
  setup,
  hook,
} satisfies Host;
