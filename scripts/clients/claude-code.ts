import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  cleared,
  compacted,
  failedTool,
  interrupted,
  outrankedAllow,
  planFromMode,
  printMode,
  subagent,
  yesInTerminal,
} from "./claude-code-modes.ts";
import { ASK, commandPrompt, planPrompt, question, questionPrompt, writePrompt } from "./claude-code-prompts.ts";
import { messages } from "./model-apis.ts";
import { databases, endingsOf, newMark, pageSays, rejecting } from "./prompt-scenarios.ts";
import { DUMMY_KEY, FIRST_WORDS, json, type RealClient } from "./real-client.ts";
import { assertHeard, type Scenario } from "./scenario.ts";
import { AWAIT_DECISION, choice, explain, picture, requestIdIn } from "./tool-scenarios.ts";
import { failedTurn, wakeScenarios } from "./turn-scenarios.ts";
import { until } from "./until.ts";

const form: Scenario = {
  name: "several questions, with what the model said before",
  async play(session) {
    const options = ["Lint, strictly", "Tests"].map((label) => ({ label, description: "" }));
    const checks = { question: "Which checks?", header: "Checks", multiSelect: true, options };
    await session.model.call(ASK, { questions: [question, checks] }, "The schema needs row locks.");
    const ui = await session.card("2 questions");
    await pageSays(session, /The schema needs row locks/);
    await ui.other("Redis", databases.question);
    await ui.answer(checks.question, ["Lint, strictly", "Tests"]);
    await ui.submit();
    await assertHeard(session, /Redis/, /Lint, strictly.*Tests/);
  },
};

const explainedQuestion: Scenario = {
  name: "a question, explained on the same card",
  async play(session) {
    await questionPrompt.raise(session, newMark());
    const ui = await session.card(databases.question);
    await ui.choose("Postgres");
    await ui.explain("SQLite", "Is it safe on NFS?");
    const heard = await assertHeard(session, /Is it safe on NFS/, /await_decision/);
    await session.model.call(AWAIT_DECISION, { id: requestIdIn(heard), explanation: "Its locks fail there." });
    await pageSays(session, /Its locks fail there/);
    await ui.submit();
    await assertHeard(session, /selection\W+Postgres/);
  },
};

const message: Scenario = {
  name: "a message, delivered by the hook",
  async play(session) {
    await commandPrompt.raise(session, newMark());
    const ui = await session.card(commandPrompt.title);
    await ui.page.getByRole("textbox", { name: /^Message/ }).fill("Use pnpm from now on");
    await ui.click("Send message");
    await ui.button("Take back").waitFor();
    await ui.approve();
    await assertHeard(session, /Use pnpm from now on/);
  },
};

const edit: Scenario = {
  name: "an edit, shown as a diff",
  async play(session) {
    const file_path = join(session.project, "notes.txt");
    writeFileSync(file_path, "first\nsecond\nthird\n");
    await session.model.call(/^Read$/, { file_path });
    await session.model.call(/^Edit$/, { file_path, old_string: "second", new_string: "2nd" });
    const ui = await session.card("Change notes.txt?");
    await pageSays(session, /first.*second.*2nd.*third/s);
    await ui.approve();
    await session.model.heard();
    assert.equal(readFileSync(file_path, "utf8"), "first\n2nd\nthird\n");
  },
};

const alwaysAllow: Scenario = {
  name: "Always allow",
  async play(session) {
    const run = () => session.model.call(/^Bash$/, { command: "npm run lint" });
    await run();
    const ui = await session.card(commandPrompt.title);
    await ui.choose(/^Always allow Bash/);
    await ui.approve();
    await run();
    await session.model.heard();
  },
};

const escaped: Scenario = {
  name: "a command, escaped in the terminal",
  async play(session) {
    await commandPrompt.raise(session, newMark());
    await session.card(commandPrompt.title);
    await session.terminal.shows(commandPrompt.inTerminal);
    await session.terminal.press("Escape");
    await until("the card to go", () => !session.hasOpenRequest());
    await session.terminal.press("Go on", "Enter");
  },
};

const questionLeftAlone: Scenario = {
  name: "a question stays in the terminal",
  async play(session) {
    await questionPrompt.raise(session, newMark());
    await session.terminal.shows(questionPrompt.inTerminal);
    await session.terminal.press(...questionPrompt.keys);
    await assertHeard(session, /SQLite/);
    assert(!session.hasLaunched(), "A window was opened for it.");
  },
};

const refusedWithWords: Scenario = {
  name: "a command, refused with words in the terminal",
  async play(session) {
    await commandPrompt.raise(session, newMark());
    await session.card(commandPrompt.title);
    await session.terminal.shows(commandPrompt.inTerminal);
    await session.terminal.press("Up", "Tab", "Use make", "Enter");
    await assertHeard(session, /Use make/);
    await until("the card to go", () => !session.hasOpenRequest());
  },
};

export const claudeCode: RealClient = {
  package: "@anthropic-ai/claude-code",
  command: "claude",
  api: messages,
  files: (_url, project) => ({
    ".claude/settings.json": json({ permissions: { defaultMode: "default" } }),
    ".claude.json": json({
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)] },
      projects: { [project]: { hasTrustDialogAccepted: true } },
    }),
  }),
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: DUMMY_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    ENABLE_TOOL_SEARCH: "false",
  }),
  args: [FIRST_WORDS],
  runs: [
    { flags: [], scenarios: [choice, explain, picture] },
    {
      flags: ["--prompts", "--permissions"],
      scenarios: [
        // These come before the model's first popask call, so that no MCP process is attached yet.
        message,
        ...endingsOf(questionPrompt),
        form,
        explainedQuestion,
        { ...message, name: `${message.name} to the MCP process's agent` },
        ...endingsOf(commandPrompt),
        rejecting(commandPrompt),
        ...endingsOf(writePrompt),
        edit,
        yesInTerminal,
        failedTool,
        subagent,
        alwaysAllow,
        escaped,
        refusedWithWords,
        ...endingsOf(planPrompt),
        rejecting(planPrompt),
      ],
    },
    { flags: ["--permissions"], scenarios: [questionLeftAlone, rejecting(commandPrompt)] },
    ...["default", "acceptEdits", "auto"].map((mode) => ({
      flags: ["--prompts"],
      args: ["--permission-mode", mode],
      scenarios: [planFromMode(mode)],
    })),
    { flags: ["--prompts", "--permissions"], scenarios: [printMode, cleared] },
    {
      flags: ["--permissions"],
      args: ["--settings", json({ permissions: { ask: ["Bash(touch *)"] } })],
      scenarios: [outrankedAllow],
    },
    { flags: ["--turns"], scenarios: [...wakeScenarios({ clear: "/clear" }), failedTurn, interrupted, compacted] },
  ],
};
