import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "../scripts/lib/agent.ts";
import { accessibilityFaults } from "./support/accessibility.ts";
import { expect, test } from "./support/fixtures.ts";
import { press, ready, tabTo } from "./support/page.ts";

test.use({ sharesHub: true });

const code = (changed = {}) =>
  Array.from({ length: 30 }, (_, n) => `${changed[n + 1] ?? `const step${n + 1} = run(${n + 1});`}\n`).join("");

const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd, stdio: "pipe" });

/** A repository with one commit. Returns a way to write files in it. */
function repository(cwd, files) {
  const write = (more) => {
    for (const [name, text] of Object.entries(more)) writeFileSync(join(cwd, name), text);
  };
  write(files);
  for (const args of [
    ["init", "-b", "main"],
    ["add", "-A"],
    ["commit", "-m", "Start"],
  ])
    git(cwd, ...args);
  return write;
}

test("the working tree is reviewed over two rounds", async ({ startAgent, ui, page, folder }) => {
  const write = repository(folder, { "a.ts": code(), "yarn.lock": "one\n" });
  write({ "a.ts": code({ 10: "const step10 = walk(10);" }), "yarn.lock": "two\n", "new.txt": "fresh\n" });
  const agent = await startAgent({ cwd: folder });
  const request = { title: "Apply?", preview: { git: "working" } };
  const first = agent.call("request_approval", request);
  const files = page.getByRole("navigation", { name: "Files" });
  await expect(files).toContainText("3 files, 3 added, 2 removed");
  await expect(ui.card.locator("ins")).toHaveText(["walk"]);
  await expect(ui.card.locator(".hljs-keyword").first()).toHaveText("const");
  await expect(ui.button("Note on yarn.lock line 1")).toBeHidden();
  await expect(ui.button("Request changes")).toBeHidden();

  await ui.note({ file: "a.ts", line: 9, end_line: 11 }, "Why walk?");
  await ui.note({ file: "a.ts", line: 10, side: "old" }, "This was right");
  await ui.button("Note on new.txt line 1").click();
  await page.keyboard.type("Half a thou");
  await page.reload();
  await expect(ui.textbox("Note")).toHaveValue("Half a thou");
  await ready(ui, "Approve");
  expect(await accessibilityFaults(page, { rules: { "target-size": { enabled: false } } })).toEqual([]);
  await ui.click("Request changes");
  const quote = " const step9 = run(9);\n-const step10 = run(10);\n+const step10 = walk(10);\n const step11 = run(11);";
  expect(await first).toMatchObject({
    status: "rejected",
    changes_requested: true,
    annotations: [
      { file: "a.ts", side: "new", line: 9, end_line: 11, quote, comment: "Why walk?" },
      { file: "a.ts", side: "old", line: 10, end_line: 10, quote: "const step10 = run(10);" },
      { file: "new.txt", side: "new", line: 1, end_line: 1, quote: "fresh", comment: "Half a thou" },
    ],
  });

  write({ "a.ts": code({ 10: "const step10 = jog(10);" }) });
  const second = agent.call("request_approval", request);
  await expect(ui.card).toContainText("Round 2");
  await ui.click("Show changes");
  await expect(files).toContainText("1 file, 1 added, 1 removed");
  await expect(ui.card.locator("del, ins")).toHaveText(["walk", "jog"]);
  await expect(ui.card.locator(".diff-file")).toContainText("Why walk?");
  await ui.note({ file: "a.ts", line: 10 }, "Better");
  write({ "new.txt": "changed meanwhile\n" });
  await ui.approve();
  const { id: _id, action_id: _action, decision_at: _at, ...approved } = await second;
  expect(approved).toEqual({
    status: "approved",
    edited_by_human: false,
    preview: { format: "diff", git: "working" },
    read_from: { folder, branch: "main" },
    preview_digest: expect.stringMatching(/^[\da-f]{64}$/),
    changed_since_shown: true,
    annotations: [
      { file: "a.ts", side: "new", line: 10, end_line: 10, quote: "const step10 = jog(10);", comment: "Better" },
    ],
    note: expect.stringContaining("has changed"),
  });
});

const picture = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40" fill="${colour}"/></svg>`;

test("a worktree's commit is followed through a fix commit and a rebase", async ({ startAgent, ui, page, folder }) => {
  const [main, beside] = [join(folder, "main"), join(folder, "beside")];
  mkdirSync(main);
  repository(main, { "a.ts": code(), "b.ts": code(), "logo.svg": picture("red") });
  git(main, "worktree", "add", "-b", "feature", beside);
  const commit = (cwd, files) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    git(cwd, "commit", "-am", "Change");
  };
  const agent = await startAgent({ cwd: main });
  const request = { title: "Merge?", description: "Look at **walk**.", project_directory: beside };
  const ask = (range) => agent.call("request_approval", { ...request, preview: { git: range } });

  commit(beside, { "a.ts": code({ 20: "walk();" }), "b.ts": code({ 1: "stop();" }), "logo.svg": picture("blue") });
  const first = ask("HEAD^!");
  await expect(ui.card).toContainText(`in ${beside}, on feature`);
  await expect(ui.card.locator(".markdown strong")).toHaveText("walk");
  await expect(page.getByRole("img", { name: "logo.svg, before" })).toHaveJSProperty("naturalWidth", 40);
  await ui.button("Show more lines").first().click();
  await ui.note({ file: "a.ts", line: 2 }, "And this");
  await ui.click("Note on file logo.svg");
  await page.keyboard.type("Too blue");
  await page.reload();
  await expect(ui.card.locator(".diff-file").first()).toContainText(/run\(2\);.*And this.*run\(3\)/);
  await ui.click("Request changes");
  const sentBack = await first;
  expect(sentBack.read_from).toEqual({ folder: beside, branch: "feature" });
  expect(sentBack.annotations).toEqual([
    { file: "a.ts", side: "new", line: 2, end_line: 2, quote: "const step2 = run(2);", comment: "And this" },
    { file: "logo.svg", quote: "", comment: "Too blue" },
  ]);

  commit(beside, { "a.ts": code({ 20: "jog();" }) });
  const second = ask("HEAD^!");
  await expect(ui.card).toContainText("Changed since round 1: 1 file, 1 added, 1 removed.");
  await ui.note({ file: "a.ts", line: 20 }, "Slower");
  await ui.click("Request changes");
  await second;

  commit(beside, { "a.ts": code({ 20: "stroll();" }) });
  commit(main, { "a.ts": `one();\ntwo();\n${code()}` });
  git(beside, "rebase", "main");
  const third = ask("main..HEAD");
  await expect(ui.card).toContainText("Changed since round 2: 1 file, 3 added, 1 removed.");
  await ui.click("Show changes");
  await expect(ui.card.locator(".diff-file")).toContainText(/jog\(\);.*Slower.*run\(21\)/);
  await ui.approve();
  expect(await third).not.toHaveProperty("changed_since_shown");
});

const section = (n) =>
  `## Step ${n}\n\nFirst build part ${n},\nthen ship **part** ${n} today.\n\n- check ${n}\n- tell ${n}\n\n`;
const plan = [1, 2, 3, 4, 5, 6].map(section).join("");

test("a plan takes notes by keyboard and by selection, and goes back with an edit", async ({ agent, ui, page }) => {
  const ask = (body, more) =>
    agent.call("request_approval", { title: "Plan", preview: { format: "markdown", body }, editable: true, ...more });
  const first = ask(plan);
  await ready(ui, "Approve");
  await tabTo(ui, ui.card.getByRole("heading", { name: "Step 1" }));
  await press(ui, "ArrowDown", "ArrowDown", "Enter");
  await page.keyboard.type("Check what?");
  await press(ui, "Control+Enter", "Control+Enter");
  await expect(ui.card).toContainText("You have written a note");
  await page.getByRole("navigation", { name: "Outline" }).getByText("Step 6").click();
  await expect(ui.card.getByText("tell 6")).toBeInViewport();
  await ui.note("part 6 today", "Too soon");
  await ui.note("tell 2", "Never mind");
  await ui.card
    .getByRole("listitem")
    .filter({ hasText: "tell 2" })
    .getByRole("button", { name: "Remove note" })
    .click();
  await expect(ui.button("Restore note")).toBeFocused();
  await ui.edit(plan.replace("tell 1", "tell all"));
  await ui.click("Request changes");
  const sentBack = await first;
  expect(sentBack).toMatchObject({ changes_requested: true, diff: expect.stringContaining("+- tell all") });
  expect(sentBack.preview).toBeUndefined();
  expect(sentBack.annotations).toEqual([
    { line: 6, end_line: 6, quote: "- check 1", comment: "Check what?" },
    { line: 44, end_line: 44, quote: "part 6 today", comment: "Too soon" },
  ]);

  const second = ask(plan.replace("6 today", "6 in May"), { title: "Plan, revised", follows: sentBack.id });
  await expect(ui.card).toContainText("This version does not have your edit");
  await ui.click("Show changes");
  await expect(ui.card.locator(".diff-file").last()).toContainText(/6 today.*Too soon/);
  await ui.click("Note on line 44");
  await page.keyboard.type("Good");
  await ui.reject();
  expect(await second).toMatchObject({ status: "rejected", annotations: [{ line: 44, comment: "Good" }] });
});

test("a summary's diff takes notes, which outlive a new summary and ride on Skip", async ({ agent, ui, page }) => {
  const summary = "Mended it:\n\n```diff\n--- a/run.sh\n+++ b/run.sh\n@@ -4 +4 @@\n-echo hi\n+echo hi\r\n```\n";
  const cancel = new AbortController();
  agent.raw("interactive_feedback", { summary }, { signal: cancel.signal });
  await expect(ui.card.locator(".diff-line.added")).toContainText("CRLF");
  await ui.button("Note on run.sh removed line 4").focus();
  await press(ui, "Shift+ArrowDown", "Enter");
  await page.keyboard.type("Keep LF");
  await ui.click("Save note");
  await ui.note("Mended", "Is it?");
  cancel.abort();
  await expect(ui.card).toContainText("Not listening now");
  const reply = agent.raw("interactive_feedback", { summary: `One more thing.\n\n${summary}` });
  await expect(ui.card).toContainText("One more thing");
  await expect(ui.card.locator(".diff-file")).toContainText("Keep LF");
  await ui.skip();
  expect(textOf(await reply)).toContain(
    "Note 1, on line 3:\n> Mended\n\nIs it?\n\nNote 2, on run.sh, line 4:\n> -echo hi\n> +echo hi\n\nKeep LF",
  );
});

test("popask review prints the notes, and its exit code tells the decision", async ({ popask, ui, folder }) => {
  const write = repository(folder, { "a.ts": code() });
  const review = (...args) => popask(["review", ...args], { cwd: folder }).done;
  expect(await review()).toMatchObject({ code: 2, stderr: expect.stringContaining("no changes in the working tree") });
  write({ "a.ts": code({ 2: "stop();" }) });
  const changes = review();
  await ui.note({ file: "a.ts", line: 2 }, "Why stop?");
  await ui.click("Request changes");
  expect(await changes).toMatchObject({
    code: 1,
    stdout: "# Changes requested\n\nNote 1, on a.ts, line 2:\n> stop();\n\nWhy stop?\n",
  });

  git(folder, "add", "-A");
  const staged = review("--staged");
  await expect(ui.card).toContainText("Round 2");
  write({ "later.ts": "unseen();\n" });
  git(folder, "add", "-A");
  await expect(ui.card).toContainText("The files have changed since this was read");
  await ui.approve();
  expect(await staged).toMatchObject({ code: 1, stderr: expect.stringContaining("no longer what is there") });

  git(folder, "tag", "v1.0.0-rc.one");
  const tagged = review("v1.0.0-rc.one");
  await ui.waitForQuestion("Review v1.0.0-rc.one");
  await ui.approve();
  expect((await tagged).code).toBe(0);
  expect(await review("PLAN.md")).toMatchObject({ code: 2, stderr: expect.stringContaining("PLAN.md does not exist") });

  const file = review("a.ts", "--json");
  await ui.waitForQuestion("Review a.ts");
  await ui.note("run(12)", "Fine");
  await ui.approve();
  const { code: exit, stdout } = await file;
  expect([exit, JSON.parse(stdout).annotations]).toEqual([
    0,
    [{ line: 12, end_line: 12, quote: "run(12)", comment: "Fine" }],
  ]);
});

test("Find counts the lines that Show more lines adds", async ({ startAgent, ui, page, folder }) => {
  const write = repository(folder, { "a.ts": code() });
  write({ "a.ts": code({ 20: "walk();" }), "b.ts": code() });
  const agent = await startAgent({ cwd: folder });
  agent.call("request_approval", { title: "Apply?", preview: { git: "working" } });
  await page.getByLabel("Find in diff").fill("run(2)");
  await expect(ui.card.locator(".diff-find")).toHaveText("1 of 1");
  await ui.button("Show more lines").first().click();
  await expect(ui.card.locator(".diff-find")).toHaveText("1 of 2");
});
