import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { pageSocket } from "../scripts/lib/page-socket.ts";
import { killHub } from "../scripts/lib/processes.ts";
import { approaches } from "../scripts/lib/samples.ts";
import { expect, test } from "./support/fixtures.ts";
import { png } from "./support/page.ts";
import { command, runner, yesNo } from "./support/samples.ts";

test.use({ sharesHub: true });

test("paths, globs and generics keep every character", async ({ agent, ui }) => {
  const texts = ["src/__init__.py", "rm build/*.o dist/*.map", "List<T>", "C:\\new\\users"];
  const all = texts.join(" and ");
  agent.call("ask_user", {
    title: all,
    description: all,
    options: texts.map((text) => ({ label: text, description: text })),
  });
  await ui.waitForQuestion(all);
  await expect(ui.card.getByText(all, { exact: true })).toHaveCount(2);
  for (const text of texts) await expect(ui.option(text)).toHaveAccessibleDescription(text);
});

test("rich Markdown fits 320 px and 200% zoom, with Submit in view", async ({ agent, ui, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const path = `/${"very-long-folder/".repeat(11)}end`.replaceAll("-", "_");
  const code = `const path = "${path}";`;
  const description = [
    `one\ntwo ${path}`,
    `\`\`\`js\n${code}\n\`\`\``,
    `| a | b |\n|-|-|\n| ${path} | 2 |`,
    "- outer\n  - inner",
  ].join("\n\n");
  agent.call("ask_user", { title: path, description, options: [{ label: path, description }] });
  await expect(ui.card.locator("br, .hljs-keyword, table, li li")).toHaveCount(8);
  for (const size of [
    { width: 320, height: 568 },
    { width: 340, height: 330 },
  ]) {
    await page.setViewportSize(size);
    await expect(ui.button("Submit")).toBeInViewport({ ratio: 1 });
    const overflow = await page
      .locator("html, .scroll")
      .evaluateAll((all) => all.map((box) => box.scrollWidth - box.clientWidth));
    expect(overflow).toEqual([0, 0]);
  }
  await ui.button("Copy code").first().click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(code);
});

test("a preview sits under its option, or beside the list when there is room", async ({ agent, ui, page }) => {
  agent.call("ask_user", approaches);
  await ui.choose("`SET NX` in Redis");
  const [option, preview] = [ui.option("`SET NX` in Redis"), ui.card.locator(".hljs-addition").first()];
  await expect(ui.card).not.toContainText("ALTER TABLE");
  expect((await preview.boundingBox()).y).toBeGreaterThan((await option.boundingBox()).y);
  await page.mouse.move(0, 0);
  await page.setViewportSize({ width: 1200, height: 760 });
  await expect.poll(async () => (await preview.boundingBox())?.x).toBeGreaterThan(600);
});

test("local pictures are copied in when asked, and other files are not", async ({ startAgent, ui, page, folder }) => {
  const picture = await png(page, 120, 80);
  writeFileSync(join(folder, "mock up.png"), picture);
  writeFileSync(join(folder, "secret.png"), "not a picture");
  const description = `![file](<mock up.png>) ![inline](data:image/png;base64,${picture.toString("base64")}) ![text](secret.png)`;
  (await startAgent({ cwd: folder })).call("ask_user", { ...runner, description });
  await ui.waitForQuestion();
  writeFileSync(join(folder, "mock up.png"), "changed since");
  await page.reload();
  const widths = () => ui.card.getByRole("img").evaluateAll((all) => all.map((image) => image.naturalWidth));
  await expect.poll(widths).toEqual([120, 120]);
  await expect(ui.card).toContainText("no picture could be read from secret.png");
});

test("history is searched, filtered by project, paged and cleared @own-hub", async ({ agent, ui, home }) => {
  const ask = (_, n) =>
    agent.call("ask_user", { ...yesNo(`Item ${n}?`), project_directory: n < 3 ? "/w/small" : "/w/large" });
  const calls = Array.from({ length: 25 }, ask);
  await expect(ui.page).toHaveTitle(/^\(25\)/);
  const other = await pageSocket(await home.url());
  for (const { id, title } of other.snapshot.requests) {
    await other.call("answer", {
      id,
      submission: "s1",
      answer: { indices: [0] },
      comments: `note on ${title}`,
      files: [],
    });
  }
  await Promise.all(calls);
  await agent.call("request_approval", { ...command(), wait: false });

  await ui.button("History").click();
  const rows = ui.card.getByRole("listitem");
  await expect(rows).toHaveCount(20);
  await ui.button("Older").click();
  await expect(ui.card).toContainText("21–25 of 25");
  await ui.card.getByRole("searchbox").fill("note 17?");
  await expect(rows).toHaveText([/Item 17\?.*Yes/]);
  await ui.card.getByRole("searchbox").fill("");
  await ui.card.getByLabel("Project").selectOption({ label: "small" });
  await expect(rows).toHaveCount(3);
  await ui.button("Clear history").click();
  await ui.button("Delete the history of small").click();
  await expect(ui.card).toContainText("1–20 of 22");
  await ui.button("Clear history").click();
  await ui.button("Delete all history").click();
  await expect(ui.card).toContainText("Nothing has been decided yet.");
  expect((await agent.call("inbox_status")).pending).toBe(1);
});

test("a plain choice loads under 40 kB, gzipped @own-hub", async ({ agent, home, page }) => {
  const bodies = [];
  page.on("response", (response) => bodies.push(response.body()));
  agent.call("ask_user", runner);
  await (await home.open(page)).waitForQuestion();
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  expect(sizes).toHaveLength(3);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(40_000);
});

test("a part of the page that failed to load is there once the hub is back", async ({ agent, home, page }) => {
  const ui = await home.open(page);
  agent.call("ask_user", runner).catch(() => {});
  await ui.waitForQuestion();
  await page.route("**/assets/*.js", (route) => route.abort());
  agent.call("ask_user", yesNo("Another?")).catch(() => {});
  await expect(page.getByRole("alert")).toBeVisible();
  await ui.comment("Half a thought");
  await page.unrouteAll();
  killHub(home.path);
  await expect(page.getByRole("navigation", { name: "Inbox" })).toContainText("Another?");
  await expect(ui.textbox("Comments")).toHaveValue("Half a thought");
});
