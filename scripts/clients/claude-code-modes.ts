import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commandPrompt, planPrompt } from "./claude-code-prompts.ts";
import { newMark, pageSays } from "./prompt-scenarios.ts";
import { assertHeard, type Scenario } from "./scenario.ts";
import { choice } from "./tool-scenarios.ts";
import { reaches, typePrompt } from "./turn-scenarios.ts";
import { until } from "./until.ts";

export const yesInTerminal: Scenario = {
  name: "a yes in the terminal takes the card down while the command runs",
  async play(session) {
    const mark = newMark();
    await session.model.call(/^Bash$/, { command: `touch ${mark}; until [ -e ${mark}.end ]; do sleep 0.1; done` });
    await session.card(commandPrompt.title);
    await session.terminal.shows(commandPrompt.inTerminal);
    await session.terminal.press("Enter");
    await until("the card to go", () => !session.hasOpenRequest(), 2);
    writeFileSync(join(session.project, `${mark}.end`), "");
    await session.model.heard();
  },
};

export const failedTool: Scenario = {
  name: "words with an approval arrive though the tool fails",
  async play(session) {
    await session.model.call(/^Bash$/, { command: `touch ${newMark()}; exit 3` });
    const ui = await session.card(commandPrompt.title);
    await ui.comment("Retry once at most");
    await ui.approve();
    await assertHeard(session, /Exit code 3/, /Retry once at most/);
  },
};

export const subagent: Scenario = {
  name: "a subagent's prompt, in the window and then in the terminal",
  async play(session) {
    const { model, terminal, project } = session;
    const task = { description: "Make files", prompt: "Make two files.", subagent_type: "general-purpose" };
    await model.call(/^(Agent|Task)$/, { ...task, run_in_background: false });
    const [first, second] = [newMark(), newMark()];
    await commandPrompt.raise(session, first);
    const ui = await session.card(commandPrompt.title);
    await pageSays(session, /Subagent.*The terminal shows no prompt/s);
    assert.doesNotMatch(terminal.screen(), commandPrompt.inTerminal);
    await ui.approve();
    await commandPrompt.raise(session, second);
    await (await session.card(new RegExp(second))).click("Answer in the terminal");
    await terminal.shows(commandPrompt.inTerminal);
    await terminal.press("Enter");
    await model.say("Both are there.");
    await assertHeard(session, /Both are there/);
    assert(existsSync(join(project, first)) && existsSync(join(project, second)), "A call was not carried out.");
  },
};

const MODE_LINES: Record<string, RegExp> = { acceptEdits: /accept edits on/, auto: /auto mode on/ };

export function planFromMode(mode: string): Scenario {
  return {
    name: `a plan from the mode ${mode} goes back to it`,
    async play(session) {
      await planPrompt.raise(session, newMark());
      await (await session.card(planPrompt.title)).approve();
      await assertHeard(session, /approved/);
      await until("plan mode to end", () => !/plan mode on/.test(session.terminal.screen()));
      const shown = Object.keys(MODE_LINES).find((each) => MODE_LINES[each]?.test(session.terminal.screen()));
      assert.equal(shown ?? "default", mode);
    },
  };
}

export const printMode: Scenario = {
  name: "in print mode a prompt is denied at once",
  async play(session) {
    const { model, done } = await session.runHeadless(["-p", "Run touch x"]);
    await model.call(/^Bash$/, { command: "touch x" });
    assert.match(await model.heard(), /is_error/);
    await model.say("I may not.");
    assert.equal((await done).code, 0);
    assert(!session.hasLaunched(), "A window was opened for it.");
  },
};

export const cleared: Scenario = {
  name: "after /clear a message goes to the new conversation",
  async play(session) {
    await session.model.say("Done.");
    await session.terminal.press("/clear", "Enter");
    await typePrompt(session, "Add a cart");
    await commandPrompt.raise(session, newMark());
    const ui = await session.card(commandPrompt.title);
    await pageSays(session, /Add a cart/);
    assert.doesNotMatch(await session.pageText(), /Set up the project/);
    await ui.page.getByRole("textbox", { name: /^Message/ }).fill("Use pnpm");
    await ui.click("Send message");
    await ui.button("Take back").waitFor();
    await ui.approve();
    await assertHeard(session, /Use pnpm/);
  },
};

export const interrupted: Scenario = {
  name: "a turn that is interrupted counts as stopped",
  async play(session) {
    await reaches(session, "working");
    await session.terminal.press("Escape");
    await reaches(session, "stopped");
    session.model.forget();
    await typePrompt(session, "Go on");
  },
};

export const compacted: Scenario = {
  name: "after /compact the session is given its decisions",
  async play(session, options) {
    // The choice checks how its window is opened, so none may be left from an earlier scenario.
    await session.closeWindow();
    await choice.play(session, options);
    await session.model.say("Noted.");
    await reaches(session, "stopped");
    await session.terminal.press("/compact", "Enter");
    await session.model.say("<summary>We talked.</summary>");
    await session.terminal.shows(/Compacted/i);
    await typePrompt(session, "Go on");
    assert.match(await session.model.heardInAll(), /\[popask\].*Postgres/s);
  },
};

export const outrankedAllow: Scenario = {
  name: "an Approve that an ask rule outranks is either carried out or flagged",
  async play(session) {
    const mark = newMark();
    await commandPrompt.raise(session, mark);
    await (await session.card(commandPrompt.title)).approve();
    const hasRun = () => existsSync(join(session.project, mark));
    await until(
      "the call to run, or the card to warn",
      async () => hasRun() || /may not have taken/.test(await session.pageText()),
    );
    console.log(hasRun() ? "      carried out" : "      flagged");
  },
};
