import { join } from "node:path";
import { onPath } from "../scripts/lib/browser.ts";
import { recordingLauncher, start } from "../scripts/lib/processes.ts";
import { expect, HANG_UNTIL_TEST_ENDS, test } from "./support/fixtures.ts";
import { closeAfterReading, followLaunch, hide, press, settle } from "./support/page.ts";
import { realBrowser } from "./support/real-browser.ts";
import { impatient, runner, yesNo } from "./support/samples.ts";

test("one window serves ten questions in a row, then closes itself", async ({ startAgent, context, folder }) => {
  const launcher = recordingLauncher(folder);
  const agent = await startAgent(launcher);
  let call = agent.call("ask_user", yesNo("Question 1?"));
  const ui = await followLaunch(launcher, context);
  await ui.waitForQuestion("Question 1?");
  expect(ui.page.url()).not.toContain("ticket");
  // Pinned, a slow machine cannot let it close between two questions.
  await ui.button("Pin window open").click();
  for (let number = 1; number <= 10; number++) {
    await ui.waitForQuestion(`Question ${number}?`);
    await ui.skip();
    await call;
    if (number < 10) call = agent.call("ask_user", yesNo(`Question ${number + 1}?`));
  }
  expect(launcher.links()).toHaveLength(1);
  await Promise.all([ui.page.waitForEvent("close"), ui.button("Pin window open").click()]);
  agent.call("ask_user", runner);
  await (await followLaunch(launcher, context, 2)).waitForQuestion(runner.title);
});

test("a sentence typed as the window appears is kept apart, and two keys then answer and close it", async ({
  startAgent,
  context,
  folder,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  // The page's time passes only when the test says so.
  await context.clock.install();
  await context.clock.pauseAt(Date.now() + 60_000);
  const launcher = recordingLauncher(folder);
  const call = (await startAgent(launcher)).call("ask_user", runner);
  const ui = await followLaunch(launcher, context);
  await ui.waitForQuestion(runner.title);
  await context.clock.runFor(700);
  await ui.page.keyboard.type("1 more when donx");
  await press(ui, "Backspace", "e", "Enter", "ArrowDown");
  await expect(ui.card.locator("input:checked")).toHaveCount(0);
  await expect(ui.textbox("Comments")).toHaveValue("");
  await ui.button("Copy").dispatchEvent("click");
  await expect.poll(() => ui.page.evaluate(() => navigator.clipboard.readText())).toBe("1 more when done\n");

  await context.clock.runFor(1100);
  await press(ui, "2", "Enter");
  const { selection, comments } = await call;
  expect({ selection, comments }).toEqual({ selection: "Jest" });
  await expect(ui.card).toContainText("Delivered");
  await Promise.all([ui.page.waitForEvent("close"), context.clock.runFor(500)]);
});

test("Later closes the window, and the agent waits on for the draft to be finished", async ({
  startAgent,
  context,
  folder,
  home,
  page,
}) => {
  const launcher = recordingLauncher(folder);
  const call = (await startAgent(launcher)).call("ask_user", runner);
  const first = await followLaunch(launcher, context);
  await first.comment("Still thinking");
  await Promise.all([first.page.waitForEvent("close"), first.click("Later")]);

  const tab = await home.open(page);
  await tab.choose("Jest");
  await expect(tab.button("Later")).toBeHidden();
  await tab.submit();
  expect(await call).toMatchObject({ selection: "Jest", comments: "Still thinking" });
  expect(launcher.links()).toHaveLength(1);
});

test("a closed window is reported as closed, and await_decision opens another @waits", async ({
  startAgent,
  context,
  folder,
}) => {
  const launcher = recordingLauncher(folder);
  const agent = await startAgent(launcher);
  const call = agent.call("ask_user", runner);
  const first = await followLaunch(launcher, context);
  await first.comment("Still thinking");
  await closeAfterReading(first);
  const { id, ...result } = await call;
  expect(result).toEqual({
    status: "pending",
    action: "pending",
    reason: "window_closed",
    next: expect.stringContaining("end your turn"),
  });
  agent.call("await_decision", { id });
  await expect((await followLaunch(launcher, context, 2)).textbox("Comments")).toHaveValue("Still thinking");
});

test("a launcher that is missing or fails gives not_seen at once, and only once", async ({
  startAgent,
  folder,
  page,
}) => {
  for (const env of [
    { POPASK_BROWSER: join(folder, "missing") },
    recordingLauncher(folder, "echo noise; exit 1").env,
  ]) {
    const agent = await startAgent({ env: { ...env, SSH_CONNECTION: "192.0.2.1 50000 192.0.2.7 2222", USER: "dev" } });
    const { id, reason, url, next } = await agent.call("ask_user", runner);
    const { port } = new URL(url);
    expect(reason).toBe("not_seen");
    expect(next).toContain(`ssh -L ${port}:127.0.0.1:${port} -p 2222 dev@192.0.2.7`);
    expect((await agent.call("await_decision", { id, timeout_s: 0.3 })).reason).toBe("still_waiting");
    expect(agent.protocolErrors).toEqual([]);
    if (env.POPASK_BROWSER.endsWith("missing")) continue;
    await page.goto(url);
    await expect(page.getByRole("heading", { name: runner.title })).toBeVisible();
  }
});

const QUIET_LAUNCHERS = { "exits 0 and opens nothing": "echo opened", hangs: HANG_UNTIL_TEST_ENDS };

for (const [manner, script] of Object.entries(QUIET_LAUNCHERS)) {
  test(`a launcher that ${manner} gives not_seen with a link @waits`, async ({ startAgent, folder }) => {
    const agent = await startAgent(recordingLauncher(folder, script));
    expect(await agent.call("ask_user", runner)).toMatchObject({
      reason: "not_seen",
      url: expect.stringContaining("ticket="),
    });
    expect(agent.protocolErrors).toEqual([]);
  });
}

test("a window opens on the new request, and old ones can be dismissed together", async ({
  startAgent,
  context,
  folder,
}) => {
  const gone = await startAgent(impatient);
  const { id } = await gone.call("ask_user", yesNo("Last week?"));
  await gone.call("ask_user", yesNo("The week before?"));
  await gone.kill();
  const launcher = recordingLauncher(folder);
  const agent = await startAgent(launcher);
  agent.call("ask_user", runner);
  const ui = await followLaunch(launcher, context);
  expect(await ui.waitForQuestion()).toBe(runner.title);
  await ui.button("Dismiss 2 left behind").click();
  await expect(ui.page.getByRole("navigation", { name: "Inbox" })).toBeHidden();
  expect((await agent.call("await_decision", { id })).status).toBe("withdrawn");
});

test("a hidden window gives way to a new one, unless it may notify", async ({
  startAgent,
  context,
  folder,
  popask,
}) => {
  await context.addInitScript(() => {
    window.Notification = class {
      static permission = "default";
      static requestPermission = async () => "granted";
      constructor(_title, { body }) {
        window.notified = body;
      }
    };
  });
  const launcher = recordingLauncher(folder);
  const agent = await startAgent(launcher);
  agent.call("ask_user", yesNo("First?"));
  const idle = await followLaunch(launcher, context);
  await idle.waitForQuestion("First?");
  await hide(idle.page);
  await settle(idle);
  const retired = idle.page.waitForEvent("close");
  agent.call("ask_user", yesNo("Second?"));
  const ui = await followLaunch(launcher, context, 2);
  await retired;
  await ui.button("Notify me when hidden").click();
  await hide(ui.page);
  await settle(ui);
  agent.call("ask_user", yesNo("Third?"));
  await expect.poll(() => ui.page.evaluate(() => window.notified)).toBe("Third?");

  await popask(["pause"]).done;
  agent.call("ask_user", yesNo("Fourth?"));
  await expect(ui.page).toHaveTitle(/^\(4\)/);
  await settle(ui);
  expect(await ui.page.evaluate(() => window.notified), "a pause keeps the page silent").toBe("Third?");
  await popask(["resume"]).done;
  await expect.poll(() => ui.page.evaluate(() => window.notified)).toBe("Fourth?");
  expect(launcher.links()).toHaveLength(2);
});

test("a request that is on its way as the person leaves the window gets a new one", async ({
  startAgent,
  context,
  folder,
}) => {
  await context.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => {
          if (window.leavesAt && data.includes(window.leavesAt)) document.hasFocus = () => false;
        });
      }
    };
  });
  const launcher = recordingLauncher(folder);
  const agent = await startAgent(launcher);
  agent.call("ask_user", yesNo("First?"));
  const left = await followLaunch(launcher, context);
  await left.waitForQuestion("First?");
  await settle(left);
  await left.page.evaluate(() => {
    window.leavesAt = "Second?";
  });

  agent.call("ask_user", yesNo("Second?"));
  const fresh = await followLaunch(launcher, context, 2);
  await expect(fresh.page.getByText("Second?").first()).toBeVisible();
});

test("under Xvfb a real app window opens, fits its card, and closes after Submit", async ({ startAgent, folder }) => {
  test.skip(!onPath("Xvfb") || !onPath("chromium"), "needs Xvfb and chromium");
  // Without -noreset, the idle time starts again each time that popask has read it and disconnected.
  const screen = start("Xvfb", ["-displayfd", "1", "-noreset", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]);
  const chromium = realBrowser(folder);
  try {
    await expect.poll(() => screen.output.stdout).toMatch(/\d\n/);
    const env = { ...chromium.env, DISPLAY: `:${screen.output.stdout.trim()}` };
    const agent = await startAgent({ env });
    const asked = agent.call("ask_user", runner);
    // A loaded machine may start the browser slowly enough for not_seen.
    const call = asked.then((first) =>
      first.reason === "not_seen" ? agent.call("await_decision", { id: first.id }) : first,
    );
    const browser = await chromium.connect();
    await expect.poll(() => browser.contexts()[0].pages().length).toBe(1);
    const [page] = browser.contexts()[0].pages();
    await page.getByRole("radio", { name: "Jest" }).check();
    expect(await page.evaluate(() => matchMedia("(display-mode: standalone)").matches)).toBe(true);
    const spare = () =>
      page.evaluate(
        () => document.querySelector(".scroll").clientHeight - document.querySelector(".sheet").offsetHeight,
      );
    await expect.poll(async () => Math.abs(await spare())).toBeLessThan(8);
    await page.getByRole("button", { name: "Submit" }).click();
    expect((await call).selection).toBe("Jest");
    expect(chromium.launches()).toBeGreaterThan(0);
    await expect.poll(chromium.running).toEqual([]);
  } finally {
    await chromium.stop();
    screen.child.kill();
    await screen.done;
  }
});
