import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { recordingLauncher, start } from "../scripts/lib/processes.ts";
import { expect, test } from "./support/fixtures.ts";
import { closeAfterReading, followLaunch } from "./support/page.ts";
import { runner } from "./support/samples.ts";

test.use({ sharesHub: true });

const node = (home, args, options = {}) => start(process.execPath, args, { env: home.env, ...options });

test("popask ask prints only the answer, and its exit code says how it went", async ({ popask, ui }) => {
  const single = popask(["ask", "--title", "Runner?", "Vitest", "Jest"]);
  await ui.choose("Jest");
  await expect(ui.button("Explain Jest")).toBeHidden();
  await ui.submit();
  expect(await single.done).toMatchObject({ code: 0, stdout: "Jest\n" });

  const several = popask(["ask", "--multiple", "--other", "--", "-a", "b"]);
  await ui.choose("-a");
  await ui.other("c");
  await ui.submit();
  expect(await several.done).toMatchObject({ code: 0, stdout: "-a\nc\n" });

  const skipped = popask(["ask", "--json", "--file", "-"], { input: JSON.stringify(runner) });
  await ui.skip();
  expect((await skipped.done).code).toBe(1);
  expect(JSON.parse(skipped.output.stdout)).toMatchObject({ action: "skip" });
});

test("an interrupted or killed ask is withdrawn", async ({ popask, ui, folder }) => {
  const file = join(folder, "question.json");
  writeFileSync(
    file,
    '\ufeff{\r\n  // Saved by Notepad\r\n  "title": "Größe?", "options": ["S", "L",],\r\n}',
    "utf16le",
  );
  for (const [signal, code] of [
    ["SIGINT", 130],
    ["SIGKILL", null],
  ]) {
    const ask = popask(["ask", "--file", file]);
    await ui.waitForQuestion("Größe?");
    ask.child.kill(signal);
    expect(await ask.done).toMatchObject({ code, stdout: "" });
    await expect(ui.card).toContainText("Withdrawn");
  }
});

test("a closed window ends popask ask with 3 @waits @own-hub", async ({ popask, context, folder }) => {
  const launcher = recordingLauncher(folder);
  const ask = popask(["ask", "Yes", "No"], launcher);
  const ui = await followLaunch(launcher, context);
  await ui.waitForQuestion();
  await closeAfterReading(ui);
  expect(await ask.done).toMatchObject({ code: 3, stdout: "" });
});

test("bad input exits 2 and names the cause; a failure exits 4 @own-hub", async ({ popask, folder }) => {
  const file = join(folder, "bad.json");
  writeFileSync(file, '{\n  "title": "x"\n  "options": []\n}');
  const fenced = join(folder, "fenced.json");
  writeFileSync(fenced, "```json\n{}\n```");
  const cases = [
    [["ask"], {}, 2, "options or --file"],
    [["ask", "--titel", "x", "a"], {}, 2, "--titel"],
    [["ask", "--file", file], {}, 2, "bad.json, line 3: comma expected"],
    [["ask", "a"], { POPASK_WAIT_SECONDS: "soon" }, 2, "POPASK_WAIT_SECONDS"],
    [["ask", "--file", fenced], {}, 2, "Remove the Markdown fence"],
    [["asc"], {}, 2, '"asc" is not a command'],
    [["ask", "a"], { POPASK_HOME: join(file, "home") }, 4, "popask cannot write"],
  ];
  for (const [args, env, code, words] of cases) {
    expect(await popask(args, { env }).done).toEqual({ code, stdout: "", stderr: expect.stringContaining(words) });
  }
  expect((await popask(["--version"]).done).stdout).toBe(
    `${JSON.parse(readFileSync("package.json", "utf8")).version}\n`,
  );
  expect((await popask(["ask", "--help"]).done).stdout).toContain("Usage");
});

test("popask url prints a link that works, and popask open launches one @own-hub", async ({
  popask,
  page,
  context,
  folder,
}) => {
  await page.goto((await popask(["url"]).done).stdout.trim());
  await expect(page.getByRole("main")).toContainText("Nothing to answer");
  const launcher = recordingLauncher(folder);
  expect((await popask(["open"], launcher).done).code).toBe(0);
  await expect((await followLaunch(launcher, context)).card).toContainText("Nothing to answer");
});

test("the library resolves to the tool's result, and an abort withdraws and rejects", async ({ home, ui }) => {
  const program = `
    import { askUser, askUserMultiple } from "popask";
    const { selections } = await askUserMultiple({ options: ["Auth", "CI"] });
    const abort = new AbortController();
    process.stdin.on("end", () => abort.abort()).resume();
    const error = await askUser({ title: "Too slow?", options: ["Yes"] }, { signal: abort.signal }).catch((error) => error);
    console.log(selections.join(), error.name);`;
  const script = node(home, ["--input-type=module", "-e", program], { input: null });
  await ui.choose("CI");
  await ui.submit();
  await ui.waitForQuestion("Too slow?");
  script.child.stdin.end();
  expect(await script.done).toMatchObject({ code: 0, stdout: "CI AbortError\n" });
  await expect(ui.card).toContainText("Withdrawn");
});

test("with no browser, popask demo prints the link, explains, and prints a two-line answer whole @own-hub", async ({
  popask,
  page,
  folder,
}) => {
  const demo = popask(["demo"], { env: { POPASK_BROWSER: join(folder, "missing") } });
  await expect.poll(() => demo.output.stderr).toContain("ticket=");
  await page.goto(/http\S+/.exec(demo.output.stderr)[0]);
  await page.getByRole("button", { name: "Explain Limit at the gateway" }).click();
  await expect(page.getByRole("main")).toContainText("nginx turns away");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("Redis first,\nthen the gateway");
  await page.keyboard.press("Control+Enter");
  expect(JSON.parse((await demo.done).stdout)).toMatchObject({ selection: "Redis first,\nthen the gateway" });
});

test("popask ask --yes prints the initial answer without asking", async ({ popask }) => {
  const { done } = popask(["ask", "--yes", "--initial", "Jest", "Vitest", "Jest"]);
  expect(await done).toEqual({ code: 0, stdout: "Jest\n", stderr: "" });
});

test("an uncaught error of the library shows the script's own line", async ({ home }) => {
  const script = 'import { askUser } from "popask";\nawait askUser({ options: ["a", "b"] }, { given: "c" });';
  const { stderr } = await node(home, ["--input-type=module", "-e", script]).done;
  expect(stderr).toContain('await askUser({ options: ["a", "b"] }');
  expect(stderr).not.toContain("dist/");
});
