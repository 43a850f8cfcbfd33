import assert from "node:assert/strict";
import { join } from "node:path";
import { chatCompletions } from "./model-apis.ts";
import { approve, databases, endingsOf, type HostPrompt, newMark, pickSecond, rejecting } from "./prompt-scenarios.ts";
import { DUMMY_KEY, FIRST_WORDS, json, type RealClient } from "./real-client.ts";
import type { Scenario } from "./scenario.ts";
import { choice, explain } from "./tool-scenarios.ts";
import { wakeScenarios } from "./turn-scenarios.ts";
import { until } from "./until.ts";

const questionPrompt: HostPrompt = {
  name: "a question",
  title: databases.question,
  raise: ({ model }) => model.call(/^question$/, { questions: [databases] }),
  answerInWindow: pickSecond,
  heardFromWindow: [/Postgres/, /With pgvector/],
  inTerminal: /Type your own answer/,
  keys: ["Enter"],
  heardFromTerminal: [/SQLite/],
};

const commandPrompt: HostPrompt = {
  name: "a command",
  title: /^Run: /,
  raise: ({ model }, mark) => model.call(/^bash$/, { command: `touch ${mark}`, description: "Make a file" }),
  answerInWindow: approve,
  inTerminal: /Allow once/,
  keys: ["Enter"],
  makesFile: true,
};

const writePrompt: HostPrompt = {
  ...commandPrompt,
  name: "a write",
  title: /^Change mark/,
  raise: ({ model, project }, mark) => model.call(/^write$/, { filePath: join(project, mark), content: "one\n" }),
};

function aborting(prompt: HostPrompt): Scenario {
  return {
    name: `${prompt.name}, refused with Escape in the terminal`,
    async play(session) {
      await prompt.raise(session, newMark());
      await session.card(prompt.title);
      await session.terminal.shows(prompt.inTerminal);
      await session.terminal.press("Escape");
      await until("the card to go", () => !session.hasOpenRequest());
    },
  };
}

const answeredByItself: Scenario = {
  name: "with --auto, a command gets no card",
  async play(session) {
    await commandPrompt.raise(session, newMark());
    await commandPrompt.raise(session, newMark());
    await session.model.heard();
    assert(!session.hasLaunched(), "A window was opened for it.");
  },
};

export const opencode: RealClient = {
  package: "opencode-ai",
  command: "opencode",
  api: chatCompletions,
  files: (url) => ({
    ".config/opencode/opencode.jsonc": json({
      autoupdate: false,
      share: "disabled",
      model: "scripted/model",
      permission: { bash: "ask", edit: "ask" },
      provider: {
        scripted: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${url}/v1`, apiKey: DUMMY_KEY },
          models: { model: { tool_call: true } },
        },
      },
    }),
  }),
  env: () => ({
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    // Before it loads any plugin it tries to install its plugin package, which must fail soon with no network.
    npm_config_offline: "true",
  }),
  args: ["--prompt", FIRST_WORDS],
  runs: [
    { flags: [], scenarios: [choice, explain] },
    {
      flags: ["--prompts", "--permissions"],
      scenarios: [
        ...endingsOf(questionPrompt),
        ...endingsOf(commandPrompt),
        rejecting(commandPrompt),
        ...endingsOf(writePrompt),
        aborting(commandPrompt),
      ],
    },
    { flags: ["--permissions"], args: ["--auto"], scenarios: [answeredByItself] },
    { flags: ["--turns"], scenarios: wakeScenarios({ clear: "/new" }) },
  ],
};

const shellPrompt: HostPrompt = {
  ...commandPrompt,
  raise: ({ model }, mark) => model.call(/^shell$/, { command: `touch ${mark}`, description: "Make a file" }),
};

const editPrompt: HostPrompt = {
  ...writePrompt,
  raise: ({ model, project }, mark) => model.call(/^write$/, { path: join(project, mark), content: "one\n" }),
};

export const opencode2: RealClient = {
  ...opencode,
  package: "@opencode/cli",
  installAs: "opencode",
  stopArgs: ["service", "stop"],
  runs: [
    { flags: [], scenarios: [choice, explain] },
    {
      flags: ["--prompts", "--permissions"],
      scenarios: [
        ...endingsOf(shellPrompt),
        rejecting(shellPrompt),
        ...endingsOf(editPrompt).slice(0, 1),
        aborting(shellPrompt),
      ],
    },
    { flags: ["--turns"], scenarios: wakeScenarios({ clear: "/new" }) },
  ],
};
