import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createHome } from "popask/playwright";
import { expect, test } from "./support/fixtures.ts";
import { png } from "./support/page.ts";
import { command, runner } from "./support/samples.ts";

test.use({ sharesHub: true });

const everyField = {
  title: "New project",
  questions: [
    { question: "Name" },
    { question: "Port", type: "number" },
    { question: "Launch", type: "date" },
    { question: "Runner", options: ["Vitest", "Jest"] },
    { question: "Extras", type: "multi_choice", options: ["Auth", "CI", "Docs"] },
    { question: "Public?", type: "yes_no" },
  ],
};

test("one agent needs no SDK, and the verbs answer a form, an approval and feedback @own-hub", async ({
  home,
  ui,
  folder,
}) => {
  const form = home.call("request_user_input", everyField);
  await ui.answer("Name", "shop");
  await ui.answer("Port", 8080);
  await ui.answer("Launch", "2040-02-03");
  await ui.answer("Runner", "Jest");
  await ui.answer("Extras", ["Auth", "CI"]);
  await ui.answer("Extras", ["Docs"]);
  await ui.answer("Public?", false);
  await ui.submit();
  const values = (await form).structuredContent.answers.map(({ value }) => value);
  expect(values).toEqual(["shop", 8080, "2040-02-03", "Jest", ["Docs"], false]);

  const edited = home.call("request_approval", { ...command(), editable: true });
  await ui.edit("git push");
  await ui.approve();
  expect((await edited).structuredContent).toMatchObject({ status: "approved", preview: { body: "git push" } });

  const rejected = home.call("request_approval", { ...command("rm -r build"), title: "Clean?" });
  await ui.waitForQuestion("Clean?");
  await ui.reject("Not yet");
  expect((await rejected).structuredContent).toMatchObject({ status: "rejected", comments: "Not yet" });

  const round = home.call("interactive_feedback", { summary: "Added the route." });
  writeFileSync(join(folder, "log.txt"), "500");
  await ui.attach(join(folder, "log.txt"), { name: "b.txt", mimeType: "text/plain", buffer: Buffer.from("b") });
  await ui.reply("It fails.");
  expect((await round).content[0].text).toMatch(/It fails\..*log\.txt.*b\.txt/s);

  const last = home.call("interactive_feedback", { summary: "Fixed it." });
  await expect(ui.card).toContainText("Fixed it.");
  await ui.done();
  expect((await last).isError).toBeFalsy();
  expect((await home.call("ask_user", {})).isError).toBe(true);
});

test("a verb is not spent on a card whose answer has left", async ({ agent, home, page }) => {
  let pageMayHear = Promise.resolve();
  await page.routeWebSocket(/page/, (socket) => {
    socket.connectToServer().onMessage((message) => pageMayHear.then(() => socket.send(message)));
  });
  const ui = await home.open(page);
  const first = agent.raw("ask_user", runner);
  await ui.choose("Jest");
  let letPageHear = () => {};
  pageMayHear = new Promise((resolve) => {
    letPageHear = resolve;
  });
  await ui.submit();
  await first;

  const second = agent.raw("ask_user", { ...runner, title: "And for the server?" });
  const file = { name: "b.txt", mimeType: "text/plain", buffer: Buffer.from("b") };
  const verbs = Promise.all([ui.waitForQuestion(), ui.choose("Jest"), ui.attach(file)]);
  await expect(ui.option("Jest")).toBeChecked();
  await expect(ui.button("Submit")).toBeDisabled();
  letPageHear();
  expect((await verbs)[0]).toBe("And for the server?");
  await ui.submit();
  expect((await second).structuredContent).toMatchObject({
    selection: "Jest",
    attachments: [expect.stringMatching(/b\.txt$/)],
  });
});

test("a verb that fails says what the page showed instead", async ({ agent, ui }) => {
  agent.raw("ask_user", runner);
  await ui.waitForQuestion();
  ui.page.setDefaultTimeout(500);
  await expect(ui.choose("Mocha")).rejects.toThrow(/choose "Mocha".*pending.*Which test runner\?.*radio "Jest"/s);
  await expect(ui.approve()).rejects.toThrow(/press "Approve".*button "Submit"/s);
});

test("a boolean picks a yes/no's own option, or one that says so, and never guesses", async ({ agent, ui }) => {
  const questions = [
    { question: "Keep it?", options: ["No, drop it", "Yes, keep it"] },
    { question: "Telemetry", options: ["Off", "On"] },
    { question: "Release?", type: "yes_no", options: ["Ship it", "Hold"] },
  ];
  agent.raw("request_user_input", { questions });
  await ui.answer("Release?", false);
  await expect(ui.option("Hold")).toBeChecked();
  await ui.answer("Keep it?", false);
  await expect(ui.option("No, drop it")).toBeChecked();
  await expect(ui.answer("Telemetry", false)).rejects.toThrow("Give the option's label instead.");
  await expect(ui.field("Telemetry").getByRole("radio", { checked: true })).toHaveCount(0);
});

test("with a pace, a pointer is drawn and an edit is typed key by key", async ({ agent, home, page }) => {
  const ui = await home.open(page, { pace: 4 });
  const call = agent.raw("request_approval", { ...command("git push --force origin"), editable: true });
  await page.evaluate(() => {
    window.typed = [];
    addEventListener("input", ({ data }) => window.typed.push(data));
  });
  await ui.edit("git push --tags origin");
  expect(await page.evaluate(() => window.typed)).toEqual([null, "t", "a", "g", "s"]);
  await ui.approve();
  await expect(page.locator("#popask-pointer")).toBeVisible();
  expect((await call).structuredContent.preview.body).toBe("git push --tags origin");
});

test("the verbs reach Compare, a picture, and the folded lists of a very large form", async ({ agent, ui }) => {
  const picture = `![Sketch](data:image/png;base64,${(await png(ui.page, 900, 600)).toString("base64")})`;
  const options = ["Cards", "Table"].map((label) => ({ label, preview: `${label} first.` }));
  const choice = agent.raw("ask_user", { description: picture, options });
  await ui.click(/Sketch/);
  await expect(ui.page.getByRole("dialog", { name: "Picture" })).toBeVisible();
  await ui.click("Close");
  await ui.click("Compare");
  await ui.choose("Table");
  await ui.submit();
  expect((await choice).structuredContent.selection).toBe("Table");

  const teams = Array.from({ length: 200 }, (_, n) => `Team ${n + 1}`);
  const questions = ["Web", "API", "Jobs"].map((question) => ({ question, options: teams, allow_other: false }));
  const form = agent.raw("request_user_input", {
    questions: questions.with(2, { ...questions[2], initial: "Team 90" }),
  });
  await expect(ui.field("Jobs").getByRole("radio")).toHaveCount(5);
  await ui.answer("Web", "Team 150");
  await ui.field("API").getByRole("radio", { name: "Team 4" }).check();
  await ui.page.keyboard.press("ArrowDown");
  await expect(ui.field("API").getByRole("radio", { name: "Team 5", exact: true })).toBeFocused();
  await ui.submit();
  expect((await form).structuredContent.answers.map(({ value }) => value)).toEqual(["Team 150", "Team 5", "Team 90"]);
});

test("a page that is slow to connect may go to another address as soon as it is open", async ({ home, page }) => {
  await page.addInitScript(() => {
    const sign = crypto.subtle.sign.bind(crypto.subtle);
    crypto.subtle.sign = (...args) => new Promise((resolve) => setTimeout(() => resolve(sign(...args)), 300));
  });
  const ui = await home.open(page);
  await page.goto(new URL("/", page.url()).href);
  await expect(ui.card).toContainText("Nothing to answer");
});

test("submit fails with the message of a field that the page refuses", async ({ agent, ui }) => {
  agent.raw("request_user_input", { questions: [{ question: "Port", type: "number", max: 9 }] });
  await ui.answer("Port", 80);
  await expect(ui.submit()).rejects.toThrow(/The page refused the answer: .*9/);
});

test("a demo names its agent, and plays a host's prompt and a stopped turn", async ({ page, folder }) => {
  const home = await createHome({ agent: "Release bot", project: folder });
  try {
    const ui = await home.open(page);
    const call = home.call("ask_user", runner);
    await expect(ui.card).toContainText("Release bot");
    await ui.skip();
    await call;

    const decision = home.prompt("Bash", { command: "npm publish" });
    await expect(ui.card).toContainText("npm publish");
    await ui.approve();
    expect(await decision).toMatchObject({ behavior: "allow" });

    const reply = home.stopTurn("Version 2 is out.", { task: "Publish" });
    await ui.click("Agents");
    await ui.openAgent(/stopped.*Version 2/);
    await expect(ui.card).toContainText("Version 2 is out.");
    await ui.reply("Now tag it.");
    expect((await reply).content[0].text).toContain("Now tag it.");
  } finally {
    await home.close();
  }
});
