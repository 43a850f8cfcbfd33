import { recordingLauncher } from "../scripts/lib/processes.ts";
import { expect } from "./support/fixtures.ts";
import { followLaunch, hide, holdScripts, settle } from "./support/page.ts";
import { test } from "./support/real-desktop.ts";
import { command, runner } from "./support/samples.ts";

const SENTENCE =
  "Refactor the parser so that it keeps 2 spaces, run every test, and tell me when you are done with it.\n";

test("a question takes no key from someone who is typing, and gives the keyboard back @waits", async ({
  desktop,
  startAgent,
}) => {
  test.slow();
  const editor = await desktop.openEditor();
  const agent = await startAgent({ env: desktop.env });
  await desktop.run("xdotool", "type", "> ");
  // xdotool waits half of its delay between two keys, so this takes ten seconds.
  const typing = desktop.run("xdotool", "type", "--delay", "200", SENTENCE);
  const asked = agent.call("ask_user", runner);
  await typing;
  await expect.poll(editor.typed).toBe(`> ${SENTENCE}`);

  await desktop.readCard(runner.title);
  await desktop.run("xdotool", "key", "--delay", "800", "2", "Return");
  // A loaded machine may start the browser slowly enough for not_seen.
  const { id } = await asked;
  expect(await agent.call("await_decision", { id })).toMatchObject({ status: "answered", selection: "Jest" });

  await expect.poll(desktop.focused).toBe("Editor");
  await desktop.run("xdotool", "type", "Then commit it.\n");
  await expect.poll(editor.typed).toBe(`> ${SENTENCE}Then commit it.\n`);
  expect(desktop.launches()).toBe(1);
});

test("a covered window makes way for a new one, which has what was typed @waits", async ({ desktop, startAgent }) => {
  test.slow();
  const agent = await startAgent({ env: { ...desktop.env, POPASK_WINDOW: "now" } });
  const { id } = await agent.call("request_approval", {
    title: "The parser is rewritten.",
    preview: "make",
    wait: false,
  });
  await desktop.readCard("The parser is rewritten.");
  await desktop.run("xdotool", "type", "Keep the old tests");
  const covered = await desktop.run("xdotool", "getactivewindow");
  await desktop.openEditor();
  expect(await desktop.titleOf(covered)).toContain("The parser is rewritten.");

  agent.call("ask_user", runner);
  await expect.poll(() => desktop.titleOf(covered), { timeout: 60_000 }).toBe("");
  await desktop.readCard(runner.title);
  await desktop.run("xdotool", "key", "alt+Down");
  await desktop.readCard("The parser is rewritten.");
  await desktop.run("xdotool", "key", "alt+n");
  expect(await agent.call("await_decision", { id })).toMatchObject({ comments: "Keep the old tests" });
});

test("a window that makes way hands over its message and its taken-back words", async ({
  startAgent,
  folder,
  context,
}) => {
  const launcher = recordingLauncher(folder);
  const agent = await startAgent({ env: launcher.env });
  // A call that waited would take the message before it could be taken back.
  await agent.call("request_approval", { ...command(), wait: false });
  const old = await followLaunch(launcher, context);
  await old.textbox("Message").fill("Stop the build");
  await old.click("Send message");
  await old.click("Take back");
  await expect(old.button("Put back in the box")).toBeVisible();
  await old.textbox("Message").fill("Carry on, but");
  await settle(old);
  // On a slow link, the code for making way arrives after the new window has opened.
  const letScriptsThrough = await holdScripts(old.page);
  await hide(old.page);
  await settle(old);

  agent.call("ask_user", { title: "Which linter?", options: ["Biome", "ESLint"] });
  const fresh = await followLaunch(launcher, context, 2);
  await fresh.waitForQuestion();
  letScriptsThrough();
  await expect.poll(() => old.page.isClosed()).toBe(true);
  await expect(fresh.textbox("Message")).toHaveValue("Carry on, but");
  await expect(fresh.page.getByText("Not sent: Stop the build")).toBeVisible();
});

test("a window that makes way hands over stray typing without storing it", async ({ startAgent, folder, context }) => {
  const stored = [];
  await context.exposeFunction("noteStored", (value) => stored.push(value));
  await context.addInitScript(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      window.noteStored(value);
      setItem.call(this, key, value);
    };
  });
  // With the page's time standing still, the keys come as the window appears.
  await context.clock.install();
  await context.clock.pauseAt(Date.now() + 60_000);
  const launcher = recordingLauncher(folder);
  const agent = await startAgent(launcher);
  agent.call("ask_user", runner);
  let current = await followLaunch(launcher, context);
  await current.waitForQuestion(runner.title);
  await current.page.keyboard.type("hunter2");
  await context.clock.resume();

  for (const [index, title] of ["Which linter?", "Which formatter?"].entries()) {
    const old = current;
    await hide(old.page);
    await settle(old);
    agent.call("ask_user", { title, options: ["Biome", "Another"] });
    current = await followLaunch(launcher, context, index + 2);
    await expect.poll(() => old.page.isClosed()).toBe(true);
    await expect(current.page.getByText("hunter2")).toBeVisible();
    expect(stored).not.toEqual([]);
    expect(stored.join()).not.toContain("hunter2");
    await expect(current.page.getByRole("region", { name: "Typed for another window" })).toContainText("hunter2");
  }
});

test("in quiet mode a notification names the question as text, and a click on it opens the card", async ({
  desktop,
  startAgent,
  folder,
}) => {
  const launcher = recordingLauncher(folder);
  const agent = await startAgent({ env: { ...desktop.env, ...launcher.env, POPASK_WINDOW: "quiet" } });
  const title = "Use List<T> & $(this) in C:\\new?";
  const { id } = await agent.call("request_approval", { title, preview: "make", wait: false });
  await expect.poll(() => desktop.run("dunstctl", "count", "displayed")).toBe("1");
  expect(launcher.links()).toEqual([]);
  await desktop.run("dunstctl", "action");
  await expect.poll(launcher.links).toEqual([expect.stringContaining(id)]);
  await desktop.run("dunstctl", "close-all");
  const [[notification]] = JSON.parse(await desktop.run("dunstctl", "history")).data;
  expect(notification.summary.data).toContain("test-client in ");
  expect(notification.body.data).toBe("Use List&lt;T&gt; &amp; $(this) in C:\\new?");
});

test("a pause outlasts the hub, shows in doctor, and lets the person's own question through", async ({
  popask,
  startAgent,
  folder,
}) => {
  const launcher = recordingLauncher(folder);
  expect((await popask(["pause", "2h"]).done).stdout).toContain("Paused until");
  const doctor = await popask(["doctor"], { env: { ...launcher.env, HOME: folder } }).done;
  expect(doctor.stdout).toContain("Window: Paused until");

  const agent = await startAgent({ env: { ...launcher.env, POPASK_WAIT_SECONDS: "1" } });
  const { id, reason } = await agent.call("ask_user", runner);
  expect(reason).toBe("still_waiting");
  expect(launcher.links()).toEqual([]);
  await popask(["resume"]).done;
  await expect.poll(launcher.links).toEqual([expect.stringContaining(id)]);

  await popask(["pause"]).done;
  await popask(["stop"]).done;
  popask(["demo"], launcher);
  await expect.poll(launcher.links).toHaveLength(2);
});
