import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hubPids, killHub } from "../scripts/lib/processes.ts";
import { expect, test } from "./support/fixtures.ts";
import { withHubDown } from "./support/hub-down.ts";
import { settle } from "./support/page.ts";
import { impatient, runner, yesNo } from "./support/samples.ts";

test.use({ sharesHub: true });

test("after a cancelled call the answer is saved, can be copied, and goes to the next call", async ({
  agent,
  ui,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const cancel = new AbortController();
  agent.call("ask_user", runner, { signal: cancel.signal });
  await expect(ui.card).toContainText("Waiting for you");
  cancel.abort();
  await expect(ui.card).toContainText("Not listening");
  await ui.choose("Jest");
  await ui.submit();
  await expect(ui.card).toContainText("Saved");
  await expect(ui.card).not.toContainText(/delivered/i);
  await ui.button("Copy answer").click();
  await expect.poll(() => ui.page.evaluate(() => navigator.clipboard.readText())).toBe("Jest");

  const { id, selection } = await agent.call("ask_user", runner);
  expect(selection).toBe("Jest");
  await expect(ui.card).toContainText("Delivered");
  // A delivered answer is never replayed.
  const fresh = agent.call("ask_user", runner);
  await ui.skip();
  expect((await fresh).id).not.toBe(id);
});

test("asking again resumes the card, and a late answer rides once in updates", async ({ startAgent, ui }) => {
  const agent = await startAgent(impatient);
  const { id, next } = await agent.call("ask_user", runner);
  expect(next).toMatch(/^Nothing is decided.*await_decision/);
  await ui.comment("Half a thought");
  expect((await agent.call("ask_user", runner)).id).toBe(id);
  await expect(ui.textbox("Comments")).toHaveValue("Half a thought");
  await ui.choose("Jest");
  await ui.submit();
  await expect(ui.card).toContainText("Saved");
  const { updates } = await agent.call("ask_user", yesNo("Go on?"));
  expect(updates).toMatchObject([{ kind: "answer", id, title: runner.title, selection: "Jest" }]);
  expect((await agent.call("inbox_status")).updates).toEqual([]);
});

test("the hub is killed while the person types, and again just after Submit @own-hub", async ({ agent, ui, home }) => {
  const call = agent.call("ask_user", runner);
  await ui.choose("Jest");
  await ui.comment("Before");
  // With the agent suspended nobody restarts the hub, so the banner stays long enough to be seen.
  process.kill(agent.pid, "SIGSTOP");
  try {
    killHub(home.path);
    await expect(ui.page.getByRole("alert")).toContainText("Reconnecting");
    await ui.comment("Before and after");
  } finally {
    process.kill(agent.pid, "SIGCONT");
  }
  await expect(ui.page.getByRole("alert")).toBeHidden();
  await expect(ui.card).toContainText("Waiting for you");
  await ui.page.reload();
  await expect(ui.textbox("Comments")).toHaveValue("Before and after");
  await ui.submit();
  killHub(home.path);
  expect(await call).toMatchObject({ selection: "Jest", comments: "Before and after" });
  await expect(ui.card).toContainText("Delivered");
  expect(await agent.call("inbox_status")).toEqual({ pending: 0, requests: [], updates: [] });
  expect(hubPids(home.path)).toHaveLength(3);
});

test("a new agent in the project finds what a killed one left", async ({ startAgent, ui, folder }) => {
  const first = await startAgent({ ...impatient, cwd: folder });
  const { id } = await first.call("ask_user", runner);
  await first.call("ask_user", yesNo("Add CI?"));
  await first.kill();
  await expect(ui.button("Dismiss 2 left behind")).toBeVisible();
  await ui.page.getByRole("button", { name: runner.title }).click();
  await ui.choose("Jest");
  await ui.submit();
  await expect(ui.card).toContainText("has gone, and the next agent");

  expect((await (await startAgent()).call("inbox_status")).requests).toEqual([]);
  const next = await startAgent({ cwd: folder });
  const inbox = await next.call("inbox_status");
  expect(inbox).toMatchObject({
    pending: 1,
    updates: [],
    requests: [{ id, kind: "choice", status: "answered" }, { title: "Add CI?" }],
  });
  expect(await next.call("await_decision", { id })).toMatchObject({ selection: "Jest" });
  const resumed = next.call("ask_user", yesNo("Add CI?"));
  await ui.choose("No");
  await ui.submit();
  expect(await resumed).toMatchObject({ id: inbox.requests[1].id, selection: "No" });
});

test("a home that cannot be written is a clear error on both sides, and the text stays @own-hub", async ({
  agent,
  ui,
  home,
}) => {
  const call = agent.call("ask_user", runner);
  await ui.choose("Jest");
  await ui.comment("Worth keeping");
  await settle(ui);
  // Permissions do not stop root, so the folder is taken away instead.
  const requests = join(home.path, "requests");
  renameSync(requests, `${requests}.away`);
  writeFileSync(requests, "");
  await ui.click("Submit");
  await expect(ui.card.getByRole("alert")).toContainText("Not sent. popask cannot write");
  await expect(call).rejects.toThrow(/could not be saved.*still open/);
  await expect(agent.call("ask_user", yesNo("More?"))).rejects.toThrow("popask cannot write");
  await expect(ui.textbox("Comments")).toHaveValue("Worth keeping");

  rmSync(requests);
  renameSync(`${requests}.away`, requests);
  await ui.submit();
  expect((await agent.call("await_decision")).updates).toMatchObject([
    { selection: "Jest", comments: "Worth keeping" },
  ]);
});

test("popask stop ends a wait as pending, and an unreadable request does not stop the rest @own-hub", async ({
  startAgent,
  popask,
  home,
}) => {
  const agent = await startAgent();
  const calls = [agent.call("ask_user", runner), agent.call("ask_user", yesNo("Add CI?"))];
  await expect.poll(async () => (await agent.call("inbox_status")).pending).toBe(2);
  expect((await popask(["stop"]).done).stdout).toContain("stopped");
  const [kept, damaged] = await Promise.all(calls);
  expect(kept).toMatchObject({ status: "pending", action: "pending", next: expect.stringContaining("stopped") });

  writeFileSync(join(home.path, "requests", damaged.id, "request.json"), '{"secret words');
  mkdirSync(join(home.path, "requests", "stray"));
  expect((await agent.call("inbox_status")).requests).toMatchObject([{ id: kept.id }]);
  expect(readdirSync(join(home.path, "unreadable"))).toHaveLength(1);
  const log = readFileSync(join(home.path, "hub.log"), "utf8");
  expect(log).toContain("set aside");
  expect(log).not.toMatch(/secret words|test runner/);
});

test("a form asked again keeps a half-typed secret and its caret, and takes a new initial where nothing was typed", async ({
  agent,
  ui,
}) => {
  const secret = { question: "Key?", type: "secret" };
  const database = { question: "Database?", options: ["Postgres", "MySQL"] };
  const port = (initial) => ({ question: "Port?", initial });
  const first = agent.call("request_user_input", { questions: [secret, database, port("80")] });
  await ui.choose("Postgres");
  await ui.button("Explain Postgres").click();
  await first;
  await ui.card.locator("[type=password]").pressSequentially("hunt");
  const second = agent.call("request_user_input", { questions: [port("5432"), database, secret] });
  await expect(ui.textbox("Port?")).toHaveValue("5432");
  await ui.page.keyboard.type("er2");
  await ui.submit();
  const { answers } = await second;
  expect(readFileSync(answers[2].secret_file, "utf8")).toBe("hunter2");
});

test("a message that is corrected while the hub is away does not go as it was", async ({ agent, ui, home }) => {
  await agent.call("inbox_status");
  await ui.textbox("Message").fill("deploy to production");
  await withHubDown({ agent, home, ui }, async () => {
    await ui.click("Send message");
    await ui.textbox("Message").fill("deploy to staging");
    await expect(ui.page.getByText("Not sent, since you changed it")).toBeVisible();
    await ui.click("Send message");
  });
  await expect(ui.textbox("Message")).toHaveValue("");
  expect((await agent.call("inbox_status")).updates).toMatchObject([{ text: "deploy to staging" }]);
});

test("files attached while the hub is away outlive the window @waits", async ({ agent, ui, home, context }) => {
  const call = agent.call("ask_user", runner);
  const file = (name) => ({ name, mimeType: "text/plain", buffer: Buffer.from(`In ${name}`) });
  await ui.choose("Jest");
  await withHubDown({ agent, home, ui }, async () => {
    await ui.page.getByLabel("Attach files").setInputFiles([file("first.txt"), file("second.txt")]);
    await ui.page.getByLabel("Add files to the message").setInputFiles(file("third.txt"));
    await expect(ui.page.getByRole("alert")).toContainText("run popask open", { timeout: 15_000 });
    await ui.page.close();
  });
  const next = await home.open(await context.newPage());
  for (const name of ["first.txt", "second.txt", "third.txt"])
    await expect(next.button(`Remove ${name}`)).toBeVisible();
  await next.submit();
  const contents = (await call).attachments.map((path) => readFileSync(path, "utf8"));
  expect(contents.sort()).toEqual(["In first.txt", "In second.txt"]);
});

test("a secret that is shown as saved survives the hub", async ({ startAgent, ui, home }) => {
  const agent = await startAgent(impatient);
  const { id } = await agent.call("request_user_input", { questions: [{ question: "Key?", type: "secret" }] });
  await ui.card.locator("[type=password]").fill("hunter2");
  await ui.submit();
  await expect(ui.card).toContainText("Saved");
  killHub(home.path);
  const { answers } = await agent.call("await_decision", { id });
  expect(readFileSync(answers[0].secret_file, "utf8")).toBe("hunter2");
});
