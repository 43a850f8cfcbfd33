import { PopaskPage } from "popask/playwright";
import { latestHubPid } from "../scripts/lib/processes.ts";
import { expect, test } from "./support/fixtures.ts";
import { withHubDown } from "./support/hub-down.ts";
import { runner } from "./support/samples.ts";

test.use({ sharesHub: true });

test("a reload and a second tab follow one state, and the first answer wins", async ({ agent, ui, context }) => {
  const call = agent.call("ask_user", runner);
  await ui.comment("From the first tab");
  await ui.page.reload();
  await expect(ui.textbox("Comments")).toHaveValue("From the first tab");
  const second = new PopaskPage(await context.newPage());
  await second.page.goto(ui.page.url());
  await second.choose("Vitest");
  await expect(ui.option("Vitest")).toBeChecked();
  await ui.choose("Jest");
  await ui.submit();
  expect(await call).toMatchObject({ selection: "Jest", comments: "From the first tab" });
  await expect(second.card).toContainText("Already answered in another window: Jest");
});

test("words typed in two tabs while the hub is away are all kept", async ({ agent, ui, context, popask }) => {
  const call = agent.call("request_user_input", { questions: [{ question: "Name?" }, { question: "Owner?" }] });
  await ui.waitForQuestion();
  const second = new PopaskPage(await context.newPage());
  await second.page.goto(ui.page.url());
  await second.waitForQuestion();
  await popask(["stop"]).done;
  await ui.answer("Name?", "shop");
  await expect(second.textbox("Name?")).toHaveValue("shop");
  await second.answer("Owner?", "platform");
  const answered = agent.call("await_decision", { id: (await call).id });
  await ui.submit();
  expect((await answered).answers).toMatchObject([{ value: "shop" }, { value: "platform" }]);
});

test("of two browsers' edits to one field the later stands, and the other's words can be got back", async ({
  agent,
  ui,
  browser,
  home,
}) => {
  const call = agent.call("request_user_input", { questions: [{ question: "Branch" }, { question: "Owner" }] });
  const phone = await home.open(await browser.newPage());
  await ui.answer("Branch", "main");
  await expect(phone.textbox("Branch")).toHaveValue("main");
  await withHubDown({ agent, home, ui }, async () => {
    await phone.answer("Branch", "release");
    await phone.answer("Owner", "platform");
    await ui.answer("Branch", "hotfix");
  });
  for (const each of [ui, phone]) {
    await expect(each.page.getByRole("region", { name: "Replaced words" })).toContainText(/“Branch”.*release/);
    await expect(each.textbox("Owner")).toHaveValue("platform");
  }
  await phone.submit();
  expect((await call).answers).toMatchObject([{ value: "hotfix" }, { value: "platform" }]);
  await expect(phone.page.getByRole("region", { name: "Not sent" })).toContainText("release");
  await phone.page.close();
});

test("of two tabs that submit different answers, one wins and the other says so", async ({
  agent,
  ui,
  context,
  home,
}) => {
  const call = agent.call("ask_user", runner);
  const second = await home.open(await context.newPage());
  await Promise.all([ui.waitForQuestion(), second.waitForQuestion()]);
  const tabs = { Jest: ui, Vitest: second };
  // While the hub is suspended, neither tab hears of the other.
  const hub = latestHubPid(home.path);
  process.kill(hub, "SIGSTOP");
  try {
    for (const [label, tab] of Object.entries(tabs)) {
      await tab.choose(label);
      await tab.submit();
    }
  } finally {
    process.kill(hub, "SIGCONT");
  }
  const { selection } = await call;
  for (const [label, tab] of Object.entries(tabs)) {
    await expect(tab.card).toContainText(
      label === selection ? "Delivered" : `Already answered in another window: ${selection}`,
    );
  }
});

test("what a closed tab typed while the hub was away stays in the other tab", async ({
  agent,
  ui,
  context,
  popask,
}) => {
  const call = agent.call("ask_user", runner);
  await ui.choose("Jest");
  const second = new PopaskPage(await context.newPage());
  await second.page.goto(ui.page.url());
  await expect(second.option("Jest")).toBeChecked();
  await popask(["stop"]).done;
  await second.comment("Typed meanwhile");
  await expect(ui.textbox("Comments")).toHaveValue("Typed meanwhile");
  await second.page.close();
  const answered = agent.call("await_decision", { id: (await call).id });
  await expect(ui.card).toContainText("Waiting for you");
  await ui.submit();
  expect((await answered).comments).toBe("Typed meanwhile");
});
