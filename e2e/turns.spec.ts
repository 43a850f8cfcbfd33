import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "../scripts/lib/agent.ts";
import { killHub } from "../scripts/lib/processes.ts";
import { expect } from "./support/fixtures.ts";
import { test as base } from "./support/real-desktop.ts";

const QUESTION = "The cart works. Shall I keep it in **Redis** or in Postgres?";
const WAKES = 2;
/** A session is listed as stopped before its first prompt too, so the prompt is part of this name. */
const STOPPED_SHOP = /shop.*Add a cart.*stopped/;

const test = base.extend({
  /** Starts a session as its host would, with a first prompt. Each event gives the hook that it runs. */
  startSession: ({ popask, folder }, use) =>
    use(async (project, { host = "claude-code", id = project, source = "startup", env = {} } = {}) => {
      const cwd = join(folder, project);
      mkdirSync(cwd, { recursive: true });
      const hook = (hook_event_name, fields) =>
        popask(["hook", host, "--turns"], {
          input: JSON.stringify({ hook_event_name, session_id: id, cwd, ...fields }),
          env: { HOME: folder, ...env },
        }).done;
      const type = (prompt) => hook(host === "gemini" ? "BeforeAgent" : "UserPromptSubmit", { prompt });
      await hook("SessionStart", { source });
      await type("Add a cart");
      return { cwd, hook, type, stop: (message) => hook("Stop", { last_assistant_message: message }) };
    }),
});

const idIn = ({ stderr }) => /id "([\w-]+)"/.exec(stderr)[1];

test("a reply wakes a stopped agent, though the hub was killed", async ({ startSession, startAgent, ui, home }) => {
  const shop = await startSession("shop");
  const agent = await startAgent({ name: "claude-code", cwd: shop.cwd });
  await expect(ui.agent("shop")).toContainText("working");
  const stopped = shop.stop(QUESTION);
  await expect(ui.agent("shop")).toContainText(/stopped.*or in Postgres\?/);
  await expect(ui.page).toHaveTitle("popask");

  await ui.openAgent(STOPPED_SHOP);
  await expect(ui.card).toContainText("Your reply wakes it");
  await expect(ui.button(/^(Skip|Done|Go to terminal)$/)).toHaveCount(0);
  await ui.note("Redis", "We do not run this");
  killHub(home.path);
  await ui.reply("Postgres");
  const wakeUp = await stopped;
  expect(wakeUp).toMatchObject({ code: WAKES, stderr: expect.not.stringContaining("Postgres") });
  await expect(ui.card).toContainText("has not heard it yet. A wake-up has been sent.");
  expect(textOf(await agent.raw("await_decision", { id: idIn(wakeUp) }))).toMatch(/Postgres.*We do not run this/s);
  await expect(ui.card).toContainText("Delivered to Claude Code.");
});

test("a message wakes an agent once, and the page says when that is ignored", async ({
  startSession,
  startAgent,
  ui,
}) => {
  const shop = await startSession("shop");
  const agent = await startAgent({ name: "claude-code", cwd: shop.cwd });
  const stopped = shop.stop("");
  await ui.openAgent(STOPPED_SHOP);
  await expect(ui.card).toContainText("It left no message.");
  await ui.click("Dismiss");
  await ui.openAgent("shop");
  await expect(ui.textbox("Message")).toBeFocused();
  await ui.textbox("Message").fill("Now add coupons");
  await ui.click("Send message");
  const wakeUp = await stopped;
  expect(wakeUp.code).toBe(WAKES);

  shop.stop("I see nothing to do.");
  const sent = ui.page.getByRole("list", { name: "Sent to the agent" });
  await expect(sent).toContainText("Queued. It was woken, and stopped again without reading this.");
  expect(JSON.stringify(await agent.call("await_decision", { id: idIn(wakeUp) }))).toContain("Now add coupons");
  await expect(sent).toContainText("Delivered");
});

test("typing in the terminal first withdraws the card, and keeps what was typed on it", async ({
  startSession,
  ui,
}) => {
  const shop = await startSession("shop");
  const first = shop.stop(QUESTION);
  await ui.openAgent(STOPPED_SHOP);
  await expect(ui.textbox("Feedback")).toBeVisible();
  await shop.type("Redis");
  expect((await first).code).toBe(0);
  await expect(ui.agent("shop")).toContainText("working");
  await expect(ui.page.getByRole("alert")).toHaveCount(0);

  const second = shop.stop("Which port?");
  await ui.openAgent(STOPPED_SHOP);
  await ui.textbox("Feedback").fill("Use 6380, since");
  await shop.type("The usual one");
  expect((await second).code).toBe(0);
  await expect(ui.card).toContainText("The agent has started another turn.");
  await expect(ui.textbox("Feedback")).toHaveValue("Use 6380, since");
});

test("the conversation after /clear takes the earlier one's place, and is not woken for it", async ({
  startSession,
  ui,
}) => {
  const before = await startSession("shop");
  const stopped = before.stop(QUESTION);
  await ui.openAgent(STOPPED_SHOP);
  await ui.textbox("Feedback").fill("Postgres");
  await before.hook("SessionEnd", { reason: "clear" });
  await startSession("shop", { id: "after", source: "clear" });
  expect((await stopped).code).toBe(0);
  await expect(ui.card).toContainText("The session has ended.");
  await expect(ui.button("Submit")).toBeDisabled();
  await ui.click("Agents");
  await expect(ui.agent("shop")).toContainText("working");
});

test("the list and popask status agree on who waits, has failed or has stopped", async ({
  startSession,
  startAgent,
  popask,
  ui,
}) => {
  const [shop, api, blog] = [
    await startSession("shop"),
    await startSession("api"),
    await startSession("blog", { host: "gemini" }),
  ];
  api.hook("StopFailure", { error: "rate_limit" });
  await blog.hook("AfterAgent", { prompt_response: "The post is written." });
  await expect(ui.agent("api")).toContainText("failed");
  await expect(ui.agent("blog")).toContainText("The post is written.");
  const agent = await startAgent({ name: "claude-code", cwd: shop.cwd });
  agent.call("ask_user", { title: "Which store?", options: ["Redis", "Postgres"] });
  await ui.waitForQuestion("Which store?");
  await ui.click("Agents");
  await expect(ui.agent("shop")).toContainText(/waiting.*Which store\?/);
  await ui.page.keyboard.press("Escape");
  await ui.waitForQuestion("Which store?");
  await ui.click("Agents");

  const status = async (...flags) => (await popask(["status", ...flags]).done).stdout;
  await expect.poll(status).toBe("1 to answer; 1 waiting, 1 failed, 1 stopped\n");
  const { agents } = JSON.parse(await status("--json"));
  const states = Object.fromEntries(agents.map(({ project, state }) => [project, state]));
  expect(states).toEqual({ [shop.cwd]: "waiting", [api.cwd]: "failed", [blog.cwd]: "stopped" });

  await ui.openAgent(/blog.*(stopped|failed)/);
  await expect(ui.card).toContainText("a reply must be given in the terminal");
  await ui.reply("Publish it");
  await ui.waitForQuestion("Which store?");
});

test("popask status tells projects with one folder name apart", async ({ startSession, popask }) => {
  for (const id of ["acme", "globex"]) await startSession(`${id}/web`, { id });
  const { agents } = JSON.parse((await popask(["status", "--json"]).done).stdout);
  expect(agents.map(({ name }) => / in (\S+)/.exec(name)[1]).sort()).toEqual(["acme/web", "globex/web"]);
});

test("Go to terminal selects the agent's tmux pane, and raises its window", async ({
  desktop,
  startSession,
  startAgent,
  folder,
  home,
  page,
}) => {
  const socket = join(folder, "tmux");
  const tmux = (...args) => desktop.run("tmux", "-S", socket, ...args);
  const pane = await tmux("new-session", "-d", "-P", "-F", "#{pane_id}", "cat");
  try {
    await tmux("new-window", "cat");
    await desktop.openTerminal("Agent", `tmux -S ${socket} attach`);
    await desktop.openEditor();
    // The hub raises the window, so it must be started on this display.
    await (await startAgent({ env: desktop.env })).call("inbox_status");
    const ui = await home.open(page);
    await startSession("shop", { env: { TMUX: `${socket},1,0`, TMUX_PANE: pane } });
    await ui.click("Go to terminal");
    await expect.poll(desktop.focused).toBe("Agent");
    expect(await tmux("display-message", "-p", "#{pane_id}")).toBe(pane);
  } finally {
    await tmux("kill-server");
  }
});

test("popask open gives a window with no card its usual size", async ({ desktop, popask }) => {
  test.slow();
  popask(["open"], { env: desktop.env });
  await expect.poll(desktop.focused, { timeout: 60_000 }).toBe("popask");
  await expect.poll(() => desktop.run("xdotool", "getactivewindow", "getwindowgeometry")).toContain("680x560");
});
