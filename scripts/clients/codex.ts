import assert from "node:assert/strict";
import { responses } from "./model-apis.ts";
import { approve, endingsOf, type HostPrompt, newMark, rejecting } from "./prompt-scenarios.ts";
import { DUMMY_KEY, FIRST_WORDS, type RealClient } from "./real-client.ts";
import type { Scenario } from "./scenario.ts";
import type { Session } from "./session.ts";
import { choice, explain } from "./tool-scenarios.ts";
import { wakeScenarios } from "./turn-scenarios.ts";
import { until } from "./until.ts";

/** Codex's models reach its own tools from a script. The first line has it wait for as long as the person takes. */
function callOwnTool({ model }: Session, tool: string, input: object | string): Promise<void> {
  return model.call(
    / exec$/,
    `// @exec: {"yield_time_ms": 120000}\ntext(await tools.${tool}(${JSON.stringify(input)}));`,
  );
}

const commandPrompt: HostPrompt = {
  name: "a command",
  title: /^Run: /,
  raise: (session, mark) =>
    callOwnTool(session, "exec_command", {
      cmd: `touch ${mark}`,
      sandbox_permissions: "require_escalated",
      justification: "It writes a file.",
    }),
  answerInWindow: approve,
  inTerminal: /Would you like to run/,
  keys: ["y"],
  makesFile: true,
  isHiddenMeanwhile: true,
};

const patchPrompt: HostPrompt = {
  ...commandPrompt,
  name: "a patch",
  title: /^Change mark/,
  raise: (session, mark) =>
    callOwnTool(session, "apply_patch", `*** Begin Patch\n*** Add File: ${mark}\n+one\n*** End Patch\n`),
  inTerminal: /Would you like to make/,
};

const trustHook: Scenario = {
  name: "the person trusts the hook",
  isSetUp: true,
  async play({ terminal, model }) {
    await terminal.shows(/Trust all/);
    await terminal.press("Down", "Enter");
    await model.heard();
  },
};

const reviewed: Scenario = {
  name: "with the automatic reviewer on, a command gets no card",
  async play(session) {
    await commandPrompt.raise(session, newMark());
    await until("the reviewer, or the model again, to be asked", () => session.model.isAsked, 60);
    assert(!session.hasLaunched(), "A window was opened for it.");
  },
};

export const codex: RealClient = {
  package: "@openai/codex",
  command: "codex",
  api: responses,
  files: (url, project) => ({
    ".codex/config.toml": `# Runs against a scripted model.
model_provider = "scripted"
check_for_update_on_startup = false
approval_policy = "on-request"
sandbox_mode = "read-only"

[analytics]
enabled = false

[projects.${JSON.stringify(project)}]
trust_level = "trusted"

[model_providers.scripted]
name = "Scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"
`,
  }),
  env: () => ({ SCRIPTED_KEY: DUMMY_KEY }),
  args: [FIRST_WORDS],
  runs: [
    { flags: [], scenarios: [choice, explain] },
    {
      flags: ["--permissions"],
      scenarios: [trustHook, ...endingsOf(commandPrompt), rejecting(commandPrompt), ...endingsOf(patchPrompt)],
    },
    {
      flags: ["--permissions"],
      args: ["--config", 'approvals_reviewer="auto_review"'],
      scenarios: [trustHook, reviewed],
    },
    { flags: ["--turns"], scenarios: [trustHook, ...wakeScenarios({ clear: "/new" })] },
  ],
};
