// Plays the main job in the installed Firefox, over WebDriver BiDi. Usage: npm run firefox

import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { expect as defaultExpect, firefox } from "@playwright/test";
import { connectAgent } from "./lib/agent.ts";
import { onPath } from "./lib/browser.ts";
import { build, builtHelpers } from "./lib/built.ts";
import { killHub } from "./lib/processes.ts";

/** Long enough for Firefox to delay new sockets, had the page kept trying them. */
const HUB_DOWN_FOR = 40_000;
const BACK_WITHIN = 5000;
const expect = defaultExpect.configure({ timeout: 15_000 });
const patience = { timeout: 300_000 };

const executablePath = ["firefox", "firefox-esr"].map(onPath).find(Boolean);
if (!executablePath) {
  console.error("This needs Firefox on PATH (on Debian: sudo apt-get install firefox-esr).");
  process.exit(2);
}
build();
const { createHome } = await builtHelpers();
const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
const home = await createHome();
const agent = await connectAgent(home.server, { env: { POPASK_WAIT_SECONDS: "0" } });

try {
  const ui = await home.open(await browser.newPage());
  const question = { title: "Which database?", options: ["Postgres", "SQLite"], allow_other: true };

  const asked = agent.call("ask_user", question, patience);
  await ui.explain("SQLite", "Is it enough?");
  const { id, explainOption } = await asked;
  assert.equal(explainOption, "SQLite");
  const answered = agent.call("await_decision", { id, explanation: "For **one** writer." }, patience);
  await expect(ui.card).toContainText("For one writer.");
  console.log("ok    a choice and an Explain");

  await ui.option("Other").check();
  await ui.textbox("Your answer").focus();
  await ui.page.keyboard.type("Redis please");
  await ui.page.keyboard.press("Enter");
  await ui.page.keyboard.type("with AOF");
  await ui.page.reload();
  await expect(ui.textbox("Your answer")).toHaveValue("Redis please\nwith AOF");
  console.log("ok    two typed lines survive a reload");

  // While the agent is suspended, nobody starts another hub.
  process.kill(agent.pid, "SIGSTOP");
  try {
    killHub(home.path);
    await expect(ui.page.getByText("Reconnecting")).toBeVisible();
    await delay(HUB_DOWN_FOR);
  } finally {
    process.kill(agent.pid, "SIGCONT");
  }
  await home.url();
  const hubUpAt = Date.now();
  await expect(ui.page.getByText("Reconnecting")).toBeHidden({ timeout: BACK_WITHIN });
  console.log(`ok    a hub that was down for ${HUB_DOWN_FOR / 1000} s is found in ${Date.now() - hubUpAt} ms`);

  await ui.submit();
  assert.equal((await answered).selection, "Redis please\nwith AOF");
  await expect(ui.card).toContainText("Delivered");
  console.log(`ok    the answer is delivered, in Firefox ${browser.version()}`);
} finally {
  await Promise.all([browser.close(), agent.client.close()]);
  await home.close();
}
