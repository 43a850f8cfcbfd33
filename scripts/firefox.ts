// Plays the main job in the installed Firefox, over WebDriver BiDi. Usage: npm run firefox
// It uses Puppeteer, since Playwright cannot drive an unpatched Firefox ESR.

import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { launch } from "puppeteer-core";
import { connectAgent } from "./lib/agent.ts";
import { onPath } from "./lib/browser.ts";
import { build, builtHelpers } from "./lib/built.ts";
import { killHub } from "./lib/processes.ts";

/** Long enough for Firefox to delay new sockets, had the page kept trying them. */
const HUB_DOWN_FOR = 40_000;
const BACK_WITHIN = 5000;
const patience = { timeout: 300_000 };

const executablePath = ["firefox", "firefox-esr"].map(onPath).find(Boolean);
if (!executablePath) {
  console.error("This needs Firefox on PATH (on Debian: sudo apt-get install firefox-esr).");
  process.exit(2);
}
build();
const { createHome } = await builtHelpers();
const browser = await launch({ browser: "firefox", executablePath });
const home = await createHome();
const agent = await connectAgent(home.server, { env: { POPASK_WAIT_SECONDS: "0" } });

try {
  const page = await browser.newPage();
  const shows = (text: string, wanted = true, timeout = 30_000) =>
    page.waitForFunction(
      (text, wanted) => document.body.textContent.includes(text) === wanted,
      { timeout },
      text,
      wanted,
    );
  const control = (name: string, role: string) => page.locator(`::-p-aria([name="${name}"][role="${role}"])`);
  await page.goto(await home.url());
  const question = { title: "Which database?", options: ["Postgres", "SQLite"], allow_other: true };

  const asked = agent.call("ask_user", question, patience);
  await control("Explain SQLite", "button").click();
  const { id, explainOption } = await asked;
  assert.equal(explainOption, "SQLite");
  const answered = agent.call("await_decision", { id, explanation: "For **one** writer." }, patience);
  await shows("For one writer.");
  console.log("ok    a choice and an Explain");

  await control("Other", "radio").click();
  await control("Your answer", "textbox").click();
  await page.keyboard.type("Redis please");
  await page.keyboard.press("Enter");
  await page.keyboard.type("with AOF");
  await page.reload();
  const typed = await control("Your answer", "textbox")
    .map((box) => (box as HTMLTextAreaElement).value)
    .wait();
  assert.equal(typed, "Redis please\nwith AOF");
  console.log("ok    two typed lines survive a reload");

  // While the agent is suspended, nobody starts another hub.
  process.kill(agent.pid, "SIGSTOP");
  try {
    killHub(home.path);
    await shows("Reconnecting");
    await delay(HUB_DOWN_FOR);
  } finally {
    process.kill(agent.pid, "SIGCONT");
  }
  await home.url();
  const hubUpAt = Date.now();
  await shows("Reconnecting", false, BACK_WITHIN);
  console.log(`ok    a hub that was down for ${HUB_DOWN_FOR / 1000} s is found in ${Date.now() - hubUpAt} ms`);

  await control("Submit", "button").click();
  assert.equal((await answered).selection, "Redis please\nwith AOF");
  await shows("Delivered");
  console.log(`ok    the answer is delivered, in ${await browser.version()}`);
} finally {
  await Promise.all([browser.close(), agent.client.close()]);
  await home.close();
}
