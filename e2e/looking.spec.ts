import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { layouts, ordinaryPages } from "../scripts/lib/mockups.ts";
import { demoQuestion } from "../server/commands/demo-question.ts";
import { accessibilityFaults } from "./support/accessibility.ts";
import { expect, test } from "./support/fixtures.ts";
import { png, press, ready } from "./support/page.ts";
import { command, runner } from "./support/samples.ts";

test.use({ sharesHub: true });

const labels = demoQuestion.options.map(({ label }) => label);
const topsOf = (locator) =>
  locator.evaluateAll((all) => all.map((each) => Math.round(each.getBoundingClientRect().top)));
const widthsOf = (images) => images.evaluateAll((all) => all.map((image) => image.naturalWidth));

async function expectAccessible(page) {
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

const manyPreviews = (count) => ({
  title: "Which one?",
  options: Array.from({ length: count }, (_, index) => ({
    label: `Option ${index}`,
    description: "What it costs, and what it brings.",
    preview: `Preview ${index}.\n\n${"A line\n\n".repeat(index === 2 ? 2 : 40)}`,
  })),
});

test("previews are compared side by side, where picking and Explain work", async ({ agent, ui, page }) => {
  await page.setViewportSize({ width: 1400, height: 900 });
  const asked = agent.call("ask_user", demoQuestion);
  await ui.button("Compare").click();
  const diagrams = ui.card.locator(".diagram svg");
  await expect(diagrams).toHaveCount(3);
  expect(new Set(await topsOf(diagrams)).size).toBe(1);
  await expectAccessible(page);

  await ui.explain(labels[1]);
  const answered = agent.call("await_decision", { id: (await asked).id, explanation: "It counts in memory." });
  await expect(ui.card).toContainText("It counts in memory.");
  await ui.card.getByText("Source").first().click();
  await expect(ui.card.getByText("flowchart TD").first()).toBeVisible();
  await page.setViewportSize({ width: 320, height: 640 });
  await expectAccessible(page);
  await ui.choose(labels[2]);
  await ui.submit();
  expect(await answered).toMatchObject({ selection: labels[2] });
});

test("the pane shows the option that it names, from its top", async ({ agent, ui, page }) => {
  await page.clock.install();
  await page.setViewportSize({ width: 1200, height: 800 });
  agent.call("ask_user", manyPreviews(9));
  const pane = ui.card.locator(".preview");
  await ui.choose("Option 0");
  await page.clock.pauseAt(Date.now() + 60_000);
  const { x, y } = await ui.option("Option 3").boundingBox();
  await page.mouse.move(x + 100, y);
  await pane.hover();
  await page.clock.resume();
  await page.clock.runFor(1000);
  await expect(pane).toContainText("Preview 0.");

  await pane.evaluate((element) => element.scrollTo(0, 300));
  await ui.option("Option 1").hover();
  await expect(pane).toContainText("Preview 1.");
  expect(await pane.evaluate((element) => element.scrollTop)).toBe(0);
  await ui.card.getByRole("searchbox").fill("nothing like it");
  await expect(pane).toHaveText("No preview.");
});

test("on a narrow screen a clicked row stays under the pointer", async ({ agent, ui, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  agent.call("ask_user", manyPreviews(9));
  await ready(ui, "Skip");
  for (const index of [2, 3, 4, 0]) {
    const option = ui.option(`Option ${index}`);
    await option.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const before = await topsOf(option);
    await (index === 4 ? ui.button("Preview Option 4") : option).click();
    await expect(ui.card.getByText(`Preview ${index}.`)).toBeVisible();
    expect(Math.abs((await topsOf(option))[0] - before[0])).toBeLessThanOrEqual(1);
  }
  await ui.card.getByRole("searchbox").fill("nothing");
  expect((await ui.card.getByRole("searchbox").boundingBox()).width).toBeGreaterThan(200);
});

test("mock-ups open compared, and enlarge by key without picking or sending", async ({ agent, ui, page }) => {
  await page.setViewportSize({ width: 1400, height: 900 });
  const asked = agent.call("ask_user", layouts);
  await expect(ui.button("Compare")).toHaveAttribute("aria-pressed", "true");
  await expect(page.frameLocator("iframe").first().locator("nav")).toHaveCSS("background-color", "rgb(31, 42, 77)");
  await ui.choose("Board");
  await ui.button("Enlarge mock-up").first().press("Enter");
  const dialog = page.getByRole("dialog", { name: "Picture" });
  const width = async () => (await dialog.locator("iframe").boundingBox()).width;
  await expect.poll(width).toBe(1280);
  await press(ui, "ArrowLeft", "+", "1", "Control+Enter");
  await expect(dialog).toContainText("List with details 3 of 3");
  await expect.poll(width).toBe(1600);
  await page.mouse.move(700, 400);
  await page.mouse.down();
  await page.mouse.move(500, 400, { steps: 2 });
  await page.mouse.up();
  expect((await dialog.locator("iframe").boundingBox()).x).toBeLessThan(-100);
  await expectAccessible(page);
  await press(ui, "Escape");
  await expect(ui.button("Enlarge mock-up").first()).toBeFocused();
  await ui.submit();
  expect(await asked).toMatchObject({ selection: "Board" });
});

/** Runs in a page: what a person would see of each element. */
const lookOf = (body) =>
  [...body.querySelectorAll("*")].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const { color, backgroundColor } = getComputedStyle(element);
    return { tag: element.localName, x, y, width, height, color, backgroundColor, value: element.value };
  });

test("ordinary pages look as they do in a plain tab, in both themes", async ({ agent, ui, page, context }) => {
  const options = Object.entries(ordinaryPages).map(([label, preview_html]) => ({ label, preview_html }));
  await page.setViewportSize({ width: 1200, height: 800 });
  agent.call("ask_user", { title: "Which?", options });
  const tab = await context.newPage();
  await tab.setViewportSize({ width: 1024, height: 640 });
  await ui.button("Enlarge mock-up").first().press("Enter");
  const dialog = page.getByRole("dialog", { name: "Picture" });
  const pixelAt = async (shown, { x, y }) =>
    (await shown.screenshot({ clip: { x: x + 1000, y: y + 2, width: 1, height: 1 } })).toString("base64");
  for (const { label, preview_html } of options) {
    await expect(dialog.getByRole("status")).toContainText(label);
    await tab.goto(`data:text/html,${encodeURIComponent(`<!doctype html>${preview_html}`)}`);
    for (const colorScheme of ["light", "dark"]) {
      await Promise.all([page, tab].map((each) => each.emulateMedia({ colorScheme })));
      await expect
        .poll(() => dialog.frameLocator("iframe").locator("body").evaluate(lookOf), `${label}, ${colorScheme}`)
        .toEqual(await tab.locator("body").evaluate(lookOf));
    }
    const frame = await dialog.locator("iframe").boundingBox();
    expect(await pixelAt(page, frame), `the dark background of ${label}`).toBe(await pixelAt(tab, { x: 0, y: 0 }));
    await press(ui, "ArrowRight");
  }
});

const pricing = '<p id="last" style="height: 500px; margin: 0">Pricing</p>';
const tallMockups = {
  "a section as high as the window": `<section style="height: 100vh">Hero</section>${pricing}`,
  "a section at least that high": `<section style="min-height: 100dvh; padding: 10vh">Hero</section>${pricing}`,
  "a section that outgrows the window": `<section style="min-height: 100vh"><p style="height: 700px">Hero</p></section>${pricing}`,
  "heights in percent": `<style>html, body, section { height: 100% }</style><section>Hero</section>${pricing}`,
  "a fixed pane that scrolls": `<nav style="position: fixed; inset: 0 50% 0 0; overflow: auto"><p style="height: 600px">Hero</p>${pricing}</nav>`,
  "a pane that scrolls": `<div style="display: flex; height: 100vh; overflow: hidden"><nav>Menu</nav>
    <main style="flex: 1; overflow: auto"><p style="height: 600px">Hero</p>${pricing}</main></div>`,
};

test("all of a tall mock-up shows, in the card and enlarged", async ({ agent, ui, page }) => {
  const endShows = (last) => {
    const { left, bottom } = last.getBoundingClientRect();
    return document.elementFromPoint(left + 2, bottom - 2) === last;
  };
  const showsIn = (place) => () => place.frameLocator("iframe").locator("#last").evaluate(endShows);
  for (const [title, preview_html] of Object.entries(tallMockups)) {
    const call = agent.call("ask_user", { title, options: [{ label: "Yes", preview_html }, { label: "No" }] });
    await ui.waitForQuestion(title);
    await expect.poll(showsIn(ui.card), `${title}, in the card`).toBe(true);
    await ui.button("Enlarge mock-up").press("Enter");
    await expect.poll(showsIn(page.getByRole("dialog", { name: "Picture" })), `${title}, enlarged`).toBe(true);
    await press(ui, "Escape");
    await ui.skip();
    await call;
  }
});

test("a mock-up runs no script, makes no request and goes nowhere", async ({ agent, ui, page }) => {
  let connections = 0;
  const server = createServer((socket) => socket.destroy(void connections++));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}/`;
  const preview_html = `<meta http-equiv="refresh" content="0;url=${url}"><link rel="preconnect" href="${url}">
    <link rel="stylesheet" href="${url}"><style>@import "${url}"; p { background: url(${url}) }</style>
    <p id="text">Still</p><script>text.textContent = "Ran"</script><img src="${url}" onerror="text.textContent = 'Ran'">
    <iframe src="${url}"></iframe><a href="${url}" target="_self">Away</a><form action="${url}"><button>Go</button></form>`;
  agent.call("ask_user", { title: "This?", options: [{ label: "Yes", preview_html }, { label: "No" }] });
  const mockup = page.frameLocator("iframe");
  await expect(mockup.locator("#text")).toHaveText("Still");
  for (const control of ["a", "button"]) await mockup.locator(control).evaluate((element) => element.click());

  const address = new URL(await ui.card.locator("iframe").getAttribute("src"), page.url()).href;
  expect((await fetch(address.replace(/.$/, "x"))).status).toBe(404);
  await expect(mockup.locator("#text")).toHaveText("Still");
  expect(connections).toBe(0);
  server.close();
});

test("each round and each explanation shows the picture as it was then", async ({ startAgent, ui, page, folder }) => {
  const agent = await startAgent({ cwd: folder });
  const shoot = async (width) => writeFileSync(join(folder, "Screen Shot.png"), await png(page, width, 40));
  const summary = "The header now: ![header](Screen Shot.png)";
  await shoot(100);
  const first = agent.raw("interactive_feedback", { summary });
  await ui.textbox("Feedback").fill("Wider");
  await ui.submit();
  await first;
  await shoot(200);
  const second = agent.raw("interactive_feedback", { summary });
  await expect.poll(() => widthsOf(ui.card.locator("img"))).toEqual([100, 200]);
  await ui.button("Enlarge header").last().click();
  await expect(page.getByRole("dialog", { name: "Picture" })).toContainText("2 of 2");
  await press(ui, "Escape");
  await ui.button("Done").click();
  await second;

  const asked = agent.call("ask_user", runner);
  await ui.explain("Jest");
  await shoot(300);
  agent.call("await_decision", { id: (await asked).id, explanation: summary });
  await expect.poll(() => widthsOf(ui.card.locator("img"))).toEqual([300]);
});

test("the path of a link to a file is copied, and picks nothing", async ({ agent, ui, context, page }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const options = [{ label: "Split", description: "Moves [the parser](src/parse.ts) out." }, { label: "Keep" }];
  agent.call("ask_user", { title: "Split it?", options });
  await expect(ui.card).toContainText("Moves the parser src/parse.ts out.");
  await ui.button("Copy src/parse.ts").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("src/parse.ts");
  await expect(ui.option("Split")).not.toBeChecked();
});

test("a long text is drawn to its end, and its code is copied whole", async ({ agent, ui, context, page }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const code = Array.from({ length: 5000 }, (_, line) => `line ${line} <a> & more`).join("\n");
  agent.call("ask_user", { ...runner, description: `\`\`\`\n${code}\n\`\`\`\n\nThe end.` });
  await expect(ui.card.getByText("The end.")).toBeAttached();
  await ui.card.locator(".copy").dispatchEvent("click");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(code);
});

test("an approval folds nothing away, and takes Persian spelling for what it is", async ({ agent, ui }) => {
  const sentence = "همه فایل\u200cها حذف می\u200cشوند.";
  const body = `${sentence}\n\n> [!WARNING]\n> No backup\n\n<details><summary>Command</summary>\n\nrm -r data\n\n</details>`;
  const approved = agent.call("request_approval", { title: "Delete?", preview: { format: "markdown", body } });
  await expect(ui.card.locator("details").getByText("rm -r data")).toBeVisible();
  await expect(ui.card.getByText("همه")).toHaveCSS("direction", "rtl");
  await expect(ui.card).not.toContainText("invisible");
  await ui.button("Approve").click();
  await approved;

  agent.call("request_approval", command(`${sentence}\nrm a\u200cb فایل`));
  await expect(ui.card).toContainText("1 invisible");
  await expect(ui.card.getByText("همه")).toHaveCSS("direction", "rtl");
  await expect(ui.card.getByText("rm a")).toHaveCSS("direction", "ltr");
});
