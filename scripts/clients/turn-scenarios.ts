import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { PopaskPage } from "../../server/playwright.ts";
import { MINUTE, SECOND } from "../../server/protocol/limits.ts";
import { pageSays } from "./prompt-scenarios.ts";
import { assertHeard, type Scenario } from "./scenario.ts";
import type { Session } from "./session.ts";
import { AWAIT_DECISION, requestIdIn } from "./tool-scenarios.ts";
import { until } from "./until.ts";

/** Longer than any wake-up has taken. */
const NO_WAKE_UP_WITHIN = 3 * SECOND;

export const reaches = (session: Session, state: string) =>
  until(`the state ${state}`, () => session.status().agents.some((agent) => agent.state === state));

export async function typePrompt(session: Session, text: string): Promise<void> {
  await session.terminal.press(text, "Enter");
  await assertHeard(session, new RegExp(text));
}

/** Ends the turn with these words, and opens its card from the list of agents. */
async function stopOn(session: Session, words: string): Promise<PopaskPage> {
  await session.model.say(words);
  const ui = await session.open();
  await ui.page.getByRole("navigation", { name: "Agents" }).getByRole("button").filter({ hasText: words }).click();
  await ui.textbox("Feedback").waitFor();
  return ui;
}

/** The wake-up must hold none of the person's words. The model then reads them by the id that it names. */
async function readsOnWaking(session: Session, words: RegExp): Promise<void> {
  const startedAt = Date.now();
  const wakeUp = await assertHeard(session, /await_decision/);
  console.log(`      woken in ${Date.now() - startedAt} ms`);
  assert.doesNotMatch(wakeUp, words);
  assert.doesNotMatch(await session.pageText(), /Delivered to/);
  const [, id] = /with id \W+([\w-]+)/.exec(wakeUp) ?? [];
  await session.model.call(AWAIT_DECISION, { id });
  await assertHeard(session, words);
}

function replying(name: string, meanwhile: (session: Session) => void): Scenario {
  return {
    name,
    async play(session) {
      const ui = await stopOn(session, `Which would you prefer, after ${name}?`);
      meanwhile(session);
      await ui.textbox("Feedback").fill("The blue one");
      await ui.submit();
      await readsOnWaking(session, /The blue one/);
      await pageSays(session, /Delivered/);
    },
  };
}

const message: Scenario = {
  name: "a message wakes the agent",
  async play(session) {
    await session.model.say("All done here.");
    const ui = await session.open();
    await pageSays(session, /All done here/);
    await ui.page.getByRole("textbox", { name: /^Message/ }).fill("Now add tests");
    await ui.click("Send message");
    await readsOnWaking(session, /Now add tests/);
  },
};

const lateAnswer: Scenario = {
  name: "a question is answered after the model was told to end its turn",
  async play(session) {
    const { model, home } = session;
    await model.call(/request_approval$/, {
      title: "Push?",
      preview: { format: "text", body: "git push" },
      wait: false,
    });
    const id = requestIdIn(await model.heard()) ?? "";
    // Makes the request five minutes old, which the next hub reads.
    const file = join(home, "requests", id, "request.json");
    const request = JSON.parse(readFileSync(file, "utf8"));
    writeFileSync(file, JSON.stringify({ ...request, createdAt: request.createdAt - 5 * MINUTE }));
    session.killHub();
    await model.call(AWAIT_DECISION, { id, timeout_s: 1 });
    await assertHeard(session, /will wake you.*end your turn/);
    await model.say("I will wait.");
    const ui = await session.open();
    await pageSays(session, /Waiting for you/);
    await ui.comment("Only this branch");
    await ui.approve();
    await readsOnWaking(session, /Only this branch/);
  },
};

const typedFirst: Scenario = {
  name: "typing in the terminal first withdraws the card",
  async play(session) {
    const ui = await stopOn(session, "Shall I go on?");
    await ui.textbox("Feedback").fill("Half a thou");
    await typePrompt(session, "Yes go on");
    await pageSays(session, /not sent/i);
    assert.equal(await ui.textbox("Feedback").inputValue(), "Half a thou");
  },
};

function cleared(command: string): Scenario {
  return {
    name: `a late answer does not wake the conversation after ${command}`,
    async play(session) {
      const { model, terminal } = session;
      await model.call(/request_approval$/, {
        title: "Tag?",
        preview: { format: "text", body: "git tag v1" },
        wait: false,
      });
      await model.say("I have asked.");
      await terminal.shows(/I have asked/);
      await terminal.press(command, "Enter");
      await typePrompt(session, "Start afresh");
      await model.say("Fresh start made.");
      await reaches(session, "stopped");
      await (await session.open()).approve();
      await delay(NO_WAKE_UP_WITHIN);
      // A host that keeps the old conversation loaded may wake that one.
      if (model.isAsked) {
        assert.doesNotMatch(await model.heardInAll(), /Start afresh/);
        await model.say("Tagged.");
      }
      await typePrompt(session, "Carry on");
    },
  };
}

export const failedTurn: Scenario = {
  name: "a turn that ends in an error is failed, and a reply wakes it",
  async play(session) {
    // The client tries again a few times before it gives up.
    await until("the turn to fail", async () => {
      if (session.model.isAsked) await session.model.refuse("The scripted model refuses.");
      return session.status().agents.some(({ state }) => state === "failed");
    });
    const ui = await session.open();
    await ui.page
      .getByRole("navigation", { name: "Agents" })
      .getByRole("button", { name: /failed/ })
      .click();
    await ui.textbox("Feedback").fill("Try again now");
    await ui.submit();
    await readsOnWaking(session, /Try again now/);
  },
};

export function wakeScenarios({ clear }: { clear: string }): Scenario[] {
  return [
    replying("a closing question is answered in the window", () => {}),
    message,
    replying("the hub is killed while the agent is stopped", (session) => session.killHub()),
    lateAnswer,
    typedFirst,
    cleared(clear),
  ];
}

export const onlyReported: Scenario = {
  name: "a stopped turn is listed, and its card points to the terminal",
  async play(session) {
    await reaches(session, "working");
    await session.model.say("Shall I go on?");
    const ui = await session.open();
    await ui.page
      .getByRole("navigation", { name: "Agents" })
      .getByRole("button", { name: /stopped/ })
      .click();
    await pageSays(session, /Shall I go on.*in the terminal/s);
    await typePrompt(session, "Yes go on");
    await reaches(session, "working");
  },
};
