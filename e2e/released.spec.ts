// What the release promised. Things may be added, but a failure here breaks somebody's agent, script or saved work.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { copyReleasedHome, recorded } from "./released/release.ts";
import { requiredArguments, schemaLines, useEveryTool } from "./released/surface.ts";
import { expect } from "./support/fixtures.ts";
import { test } from "./support/proxy.ts";

const surface = recorded("surface.json");
const missing = (wanted, present) => wanted.filter((each) => !present.includes(each));

/** Goes to the card that shows `shown`, once an agent waits for it. */
async function showWaitingCard(ui, title, shown = title) {
  const listed = ui.page.getByRole("navigation", { name: "Inbox" }).getByRole("button", { name: title });
  await expect(async () => {
    if (title && (await listed.count()) > 0) await listed.click({ timeout: 1000 });
    await expect(ui.card).toContainText(shown, { timeout: 1000 });
    await expect(ui.card).toContainText("Waiting for you", { timeout: 1000 });
  }).toPass({ timeout: 15_000 });
}

test("the released tools take their arguments and give their results", async ({ agent, ui }) => {
  const lines = agent.tools.flatMap(({ name, inputSchema }) => schemaLines(inputSchema, name));
  expect(missing(surface.arguments, lines)).toEqual([]);

  const wasThere = (path) => surface.arguments.some((line) => line.split(" ")[0] === path);
  const required = agent.tools.flatMap(({ name, inputSchema }) => requiredArguments(inputSchema, name));
  const newlyRequired = missing(required, surface.required).filter((path) => wasThere(path.replace(/\.\w+$/, "")));
  expect(newlyRequired).toEqual([]);

  expect(await useEveryTool(agent, ui)).toMatchObject(surface.results);
});

test("the released commands, flags and settings are known", async ({ popask, home }) => {
  // Flags are read in order, so a complaint about the last shows that the others passed, and nothing runs.
  for (const line of surface.commands) {
    const { code, stderr } = await popask([...line.split(" "), "--unheard-of"]).done;
    expect({ line, code, stderr }).toEqual({ line, code: 2, stderr: expect.stringContaining("--unheard-of") });
  }
  const help = (await popask(["--help"]).done).stdout;
  expect([...surface.clients, "popask hook"].filter((name) => !help.includes(name))).toEqual([]);
  expect((await popask(["--version"]).done).stdout).toMatch(/^\d+\.\d+\.\d+/);

  // A setting that is not known draws a warning.
  const { POPASK_PORT, ...settings } = surface.settings;
  writeFileSync(join(home.path, "config.json"), JSON.stringify(settings));
  expect(await popask(["url"], { env: settings }).done).toMatchObject({ code: 0, stderr: "" });
  expect((await popask(["url"], { env: { POPASK_PORT: `${POPASK_PORT}x` } }).done).stderr).toContain("must be a port");
});

test("the released exports are there", async ({ home, page }) => {
  for (const [entry, names] of Object.entries(surface.exports)) {
    expect(missing(names, Object.keys(await import(entry)))).toEqual([]);
  }
  const folder = join(dirname(home.server.args[0]), "types");
  const declared = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".d.ts"))
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("\n");
  const types = Object.values(surface.types).flat();
  expect(types.filter((name) => !new RegExp(`\\b${name}\\b`).test(declared))).toEqual([]);
  const ui = await home.open(page);
  expect(surface.PopaskPage.filter((name) => !(name in ui))).toEqual([]);
  expect(surface.PopaskHome.filter((name) => !(name in home))).toEqual([]);
});

test("a home that 658b166 wrote opens whole", async ({ home, page, startAgent }) => {
  await copyReleasedHome("658b166", home.path);
  const ui = await home.open(page);
  await expect(page.getByText("Check the lock file first")).toBeVisible();

  const agent = await startAgent({ name: "claude-code" });
  const project = { project_directory: "/projects/shop" };
  const { requests } = await agent.call("inbox_status", project);
  expect(requests).toHaveLength(6);
  const idOf = (title) => requests.find((request) => request.title === title).id;

  const uncollected = await agent.raw("await_decision", { id: idOf("Which test runner?"), ...project });
  expect(uncollected.structuredContent).toMatchObject({ selection: "Jest", comments: "See the screenshot" });
  const picture = readFileSync(uncollected.structuredContent.attachments[0], "base64");
  expect(uncollected.content).toContainEqual({ type: "image", mimeType: "image/png", data: picture });

  /** Asks again, which resumes the card, and sends its draft as it stands. */
  const asks = recorded("asks.json");
  async function sendDraft(name, shown, button = "Submit") {
    const [tool, args] = asks[name];
    const call = agent.raw(tool, { ...args, ...project });
    await showWaitingCard(ui, args.title, shown);
    await ui.button(button).click();
    const { structuredContent, content } = await call;
    if (args.title) expect(structuredContent.id).toBe(idOf(args.title));
    return structuredContent ?? content[0].text;
  }

  const choice = await sendDraft("choice", "Only on the smallest plan.");
  expect(choice).toMatchObject({ selection: "Redis, please\nwith AOF", other: true, comments: "Größe matters 日本語" });
  expect(readFileSync(choice.attachments[0], "utf8")).toBe("Kept with the draft.");
  expect(await sendDraft("multiple", "Include what?")).toMatchObject({
    selections: ["Auth", "Search"],
    comments: "Billing can wait",
  });
  const { answers } = await sendDraft("form", "Plan the release");
  expect(answers.map(({ value }) => value)).toEqual([
    "release/2.4",
    3,
    "2099-04-03",
    false,
    "Canary",
    ["Europe", "Mars"],
  ]);
  expect(await sendDraft("approval", "Post the release note", "Approve")).toMatchObject({
    status: "approved",
    preview: { body: "Shop 2.4 is out.\nSearch is faster." },
    comments: "Say what changed",
    payload: { channel: "news" },
  });
  expect(await sendDraft("feedback", "Duplicate orders are fixed.")).toContain("Also remove the 14 duplicates");

  await ui.button("History").click();
  await expect(page.getByText("Which package manager?")).toBeVisible();
  expect(readFileSync(join(home.path, "hub.log"), "utf8")).not.toContain("set aside");
});

test.describe("a home that 792b0c5 wrote", () => {
  const { asks, phoneStorage } = recorded("792b0c5.json");
  const project = { project_directory: "/projects/shop" };

  test.beforeEach(({ home }) => copyReleasedHome("792b0c5", home.path));
  test.afterEach(({ home }) => expect(readFileSync(join(home.path, "hub.log"), "utf8")).not.toContain("set aside"));

  test("keeps its answers, drafts, notes and hosts' prompts", async ({ ui, agent }) => {
    const ask = (name, more) => agent.call(asks[name][0], { ...asks[name][1], ...project, ...more });
    expect(await ask("plan", { idempotency_key: "plan" })).toMatchObject({
      status: "rejected",
      annotations: [{ quote: "Drop the old table", line: 2, comment: "Keep it for a week" }],
    });

    const review = ask("review", { idempotency_key: "review" });
    await showWaitingCard(ui, "Merge the retry change");
    await ui.click("Request changes");
    expect((await review).annotations).toMatchObject([{ file: "retry.ts", line: 1, comment: "Thirty is too many" }]);

    const form = ask("secret");
    await showWaitingCard(ui, "Connect the shop");
    await ui.card.getByLabel("API key", { exact: true }).fill("sk-typed-again");
    await ui.submit();
    const [account, key, replicas, stage] = (await form).answers;
    expect([account, replicas, stage]).toMatchObject([{ value: "acme" }, { value: 3 }, { value: "Production" }]);
    expect(readFileSync(key.secret_file, "utf8")).toBe("sk-typed-again");

    const choice = ask("choice");
    await showWaitingCard(ui, "Which cache?");
    await ui.submit();
    expect(await choice).toMatchObject({ selection: "Redis", comments: "Begun at the desk" });
    expect(readFileSync((await choice).attachments[0], "utf8")).toBe("900 requests a second");

    await ui.button("History").click();
    await expect(ui.card.getByRole("listitem").filter({ hasText: "Which database?" })).toContainText("Postgres");
  });

  test("keeps the message that its agent never got", async ({ ui, agent }) => {
    await expect(ui.page.getByText("Use the staging keys")).toBeVisible();
    expect((await agent.call("inbox_status", project)).updates).not.toContainEqual(
      expect.objectContaining({ kind: "message" }),
    );
    await expect(ui.page.getByLabel("Send to")).toContainText("test-client");
    await ui.click("Pass on");
    await ui.click("Send message");
    await expect
      .poll(async () => (await agent.call("inbox_status", project)).updates)
      .toContainEqual(expect.objectContaining({ text: "Use the staging keys" }));
  });

  test("lets its paired phone in", async ({ setUp, tlsProxy, browser, popask, home }) => {
    const origin = setUp({ public_url: `https://127.0.0.1:${tlsProxy.port}` });
    await home.url();
    const storageState = { cookies: [], origins: [{ origin, localStorage: phoneStorage }] };
    const phone = await browser.newPage({ storageState, ignoreHTTPSErrors: true });
    await expect(() => phone.goto(origin).then((response) => expect(response.ok()).toBe(true))).toPass();
    await expect(phone.getByText("Which cache?").first()).toBeVisible();
    expect((await popask(["devices"]).done).stdout).toMatch(/My phone +paired +connected now/);
    await phone.close();
  });
});
