import { readFileSync } from "node:fs";
import { join } from "node:path";
import { devices } from "@playwright/test";
import { PopaskPage } from "popask/playwright";
import { hubPids, isRunning, recordingLauncher } from "../scripts/lib/processes.ts";
import { expect } from "./support/fixtures.ts";
import { closeAfterReading } from "./support/page.ts";
import { test as base } from "./support/proxy.ts";
import { impatient, runner, yesNo } from "./support/samples.ts";

const photo = { name: "photo.png", mimeType: "image/png", buffer: readFileSync("web/window/phone/home-screen.png") };

const test = base.extend({
  /** Opens a link in a phone of its own. */
  openPhone: async ({ browser }, use) => {
    const contexts = [];
    await use(async (link) => {
      contexts.push(await browser.newContext({ ...devices["Pixel 7"], ignoreHTTPSErrors: true }));
      const page = await contexts.at(-1).newPage();
      await page.goto(link);
      return new PopaskPage(page);
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

for (const host of ["kept", "rewritten"]) {
  test(`a phone pairs, answers, loses its connection and is revoked, with Host ${host}`, async ({
    tlsProxy,
    setUp,
    pair,
    openPhone,
    popask,
    agent,
    ui,
  }) => {
    tlsProxy.rewritesHost = host === "rewritten";
    setUp();
    const call = agent.call("ask_user", runner);
    await ui.waitForQuestion(runner.title);
    await ui.comment("Begun at the desk");

    const link = await pair("--name", "My phone");
    const phone = await openPhone(link);
    await expect(phone.textbox("Comments")).toHaveValue("Begun at the desk");
    expect(tlsProxy.urls.join()).not.toContain("ticket");
    await expect(phone.button("Pair a phone")).toHaveCount(0);
    expect((await popask(["devices"]).done).stdout).toMatch(/My phone +paired +connected now/);

    await phone.card.getByLabel("Take a photo").setInputFiles(photo);
    const picture = phone.card.getByRole("img", { name: "Preview of photo.png" });
    await expect(picture).toHaveJSProperty("naturalWidth", 512);
    const pictureUrl = await picture.evaluate((image) => image.src);
    await expect(ui.card).toContainText("photo.png");

    tlsProxy.goSilent();
    await ui.comment("Changed at the desk");
    await phone.page.evaluate(() => dispatchEvent(new Event("online")));
    await expect(phone.textbox("Comments")).toHaveValue("Changed at the desk");
    tlsProxy.goSilent();
    await phone.comment("Finished on the way");
    await phone.page.reload();
    await expect(phone.textbox("Comments")).toHaveValue("Finished on the way");
    await phone.option("Jest").tap();
    await phone.button("Submit").tap();
    expect(await call).toMatchObject({ selection: "Jest", comments: "Finished on the way" });

    const stranger = await openPhone(link);
    await expect(stranger.card).toContainText("This device is not paired");
    expect((await stranger.page.goto(pictureUrl)).status()).toBe(401);

    agent.call("ask_user", yesNo("Still open?"));
    await phone.waitForQuestion("Still open?");
    expect((await popask(["devices", "revoke", "My", "phone"]).done).stdout).toBe("Revoked My phone.\n");
    await expect(phone.page.locator("body")).toHaveText(/^This page is locked\s*This device is not paired[^?]*$/);
    await expect(phone.page).not.toHaveTitle(/Still open/);
    await phone.page.reload();
    await expect(phone.card).toContainText("This page is locked");
    expect((await phone.page.goto(pictureUrl)).status()).toBe(401);
  });
}

test("a pairing outlasts the browser's clearing of what the page stored", async ({ setUp, pair, openPhone, agent }) => {
  setUp();
  const phone = await openPhone(await pair());
  const context = phone.page.context();
  await expect.poll(async () => (await context.cookies()).some(({ httpOnly }) => httpOnly)).toBe(true);
  await context.clearCookies({ name: "__Host-popask" });
  await phone.page.evaluate(() => localStorage.clear());
  await phone.page.reload();
  const call = agent.call("ask_user", yesNo("Deploy?"));
  await phone.option("No").tap();
  await phone.submit();
  expect(await call).toMatchObject({ selection: "No" });
});

test("a mock-up is drawn on a paired phone, and for nobody else", async ({ setUp, pair, openPhone, agent }) => {
  setUp();
  const phone = await openPhone(await pair());
  agent.call("ask_user", { title: "Which layout?", options: [{ label: "A", preview_html: "<h2>Basket</h2>" }, "B"] });
  await phone.option("A").tap();
  const frame = phone.card.locator("iframe").first();
  await expect(frame.contentFrame().getByRole("heading")).toHaveText("Basket");
  const stranger = await openPhone(await frame.evaluate(({ src }) => src));
  await expect(stranger.page.locator("body")).toContainText("Not signed in");
});

test("the local page pairs a phone, and neither one's link works for the other", async ({
  setUp,
  home,
  page,
  popask,
  openPhone,
}) => {
  const origin = setUp();
  const local = new URL(await home.url());
  const phone = await openPhone(`${origin}/${local.search}`);
  await expect(phone.card).toContainText("This device is not paired");

  await page.goto(local.href);
  await page.getByRole("button", { name: "Pair a phone" }).click();
  const dialog = page.getByRole("dialog", { name: "Pair a phone" });
  await expect(dialog.getByRole("img", { name: "Pairing code" })).toBeVisible();
  const link = new URL(await dialog.getByText("#ticket=").innerText());
  await expect((await openPhone(`${local.origin}/${link.hash}`)).card).toContainText("This page is locked");

  // An altered page asks to pair another device, in place of the first thing that it would say.
  const replies = [];
  await phone.page.routeWebSocket(/page/, (socket) => {
    const hub = socket.connectToServer();
    socket.onMessage((frame) => hub.send(frame.replace('"presence"', '"pair"')));
    hub.onMessage((frame) => replies.push(frame) && socket.send(frame));
  });
  await phone.page.goto(link.href);
  await expect(dialog).toContainText("Chrome on Android is paired");
  await expect.poll(() => replies.join()).toContain("Only a browser on the hub's own machine can pair");

  // A second window in the same browser is not another device.
  await home.open(page);
  await expect(page.getByRole("main")).toContainText("Nothing to answer");
  expect((await popask(["devices"]).done).stdout.match(/paired|local/g)).toEqual(["local", "paired"]);
  await popask(["devices", "revoke", "--all"]).done;
  for (const each of [page, phone.page]) await expect(each.getByRole("main")).toContainText("This page is locked");
});

test("a waiting request is told of once, the tap opens its card, and a closed window ends nothing @waits", async ({
  setUp,
  receiver,
  pair,
  openPhone,
  startAgent,
  folder,
  page,
}) => {
  const origin = setUp();
  const phone = await openPhone(await pair());
  await expect(phone.card).toContainText("Nothing to answer");
  const launcher = recordingLauncher(folder);
  // The hub runs already, so it can have these only from the agent.
  const env = { ...launcher.env, POPASK_NOTIFY_URL: receiver.url, POPASK_NOTIFY_AFTER: "6" };
  const agent = await startAgent({ name: "Night owl", env });
  const calls = [runner, yesNo("Deploy?")].map((args) => agent.call("ask_user", args));

  await expect.poll(launcher.links, "the phone's open tab does not stand in for a window").toHaveLength(1);
  await phone.page.goto("about:blank");
  await page.goto(launcher.links()[0]);
  await expect(page).toHaveTitle(/^\(2\)/);
  await closeAfterReading(new PopaskPage(page));

  await expect.poll(() => receiver.posts).toHaveLength(1);
  const [{ headers, body }] = receiver.posts;
  expect(body).toMatch(/^2 requests are waiting: Night owl in [^ ]+\.$/);
  expect(headers.click).toMatch(new RegExp(`^${origin}/r/\\w+$`));
  await phone.page.goto(headers.click);
  for (const [title, label] of [
    [runner.title, "Vitest"],
    ["Deploy?", "No"],
  ]) {
    await phone.waitForQuestion(title);
    await phone.choose(label);
    await phone.submit();
  }
  expect((await Promise.all(calls)).map(({ selection }) => selection)).toEqual(["Vitest", "No"]);
  expect(receiver.posts).toHaveLength(1);
});

test("the hub waits for a paired phone after its agent has gone @waits", async ({
  setUp,
  pair,
  openPhone,
  startAgent,
  home,
}) => {
  const origin = setUp();
  const phone = await openPhone(await pair());
  await expect(phone.card).toContainText("Nothing to answer");
  await phone.page.goto("about:blank");
  const agent = await startAgent(impatient);
  await agent.call("ask_user", runner);
  await agent.client.close();
  // Only time can show that the hub has let its moment to leave go by.
  await phone.page.waitForTimeout(11_000);
  expect(hubPids(home.path).map(isRunning)).toEqual([true]);
  await phone.page.goto(origin);
  await phone.waitForQuestion(runner.title);
});

test("pair says what to set up, and doctor what is wrong", async ({ setUp, tlsProxy, receiver, popask, home }) => {
  const unset = await popask(["pair"]).done;
  expect([unset.code, unset.stdout]).toEqual([2, ""]);
  for (const words of ["tailscale serve --bg", "POPASK_PUBLIC_URL", join(home.path, "config.json")]) {
    expect(unset.stderr).toContain(words);
  }
  const plain = await popask(["pair"], { env: { POPASK_PUBLIC_URL: "http://desk.test" } }).done;
  expect(plain.stderr).toMatch(/POPASK_PUBLIC_URL must be an https address .*plain http/);

  setUp({ public_url: `https://127.0.0.1:${tlsProxy.port}`, notify_url: receiver.url });
  const doctor = async (env = { NODE_EXTRA_CA_CERTS: tlsProxy.certificate }) =>
    (await popask(["doctor"], { env: { HOME: home.path, ...env } }).done).stdout;
  const ownPort = Number(new URL(await home.url()).port);
  const sound = await doctor();
  expect(sound).toMatch(/Proxy: .* leads to .*\nok +Notifications: .* took a test notification/);
  expect(sound).not.toContain("secret-topic");

  receiver.status = 429;
  expect(await doctor({})).toMatch(/FAULT +Proxy: The certificate.*\n.*\nFAULT +Notifications: .*429/);
  tlsProxy.passesSockets = false;
  expect(await doctor()).toContain("but not its WebSocket");
  tlsProxy.target = ownPort;
  expect(await doctor()).toContain("not from this hub's public port");
  tlsProxy.close();
  expect(await doctor()).toContain("cannot be reached (ECONNREFUSED)");
});
