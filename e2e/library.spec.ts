import { hubPids, recordingLauncher, start } from "../scripts/lib/processes.ts";
import { snippetsOf } from "./support/docs.ts";
import { expect, test } from "./support/fixtures.ts";
import { followLaunch, press, ready } from "./support/page.ts";
import { filesHolding } from "./support/stored-files.ts";

test.use({ sharesHub: true });

const script = (program, env, args = []) =>
  start(process.execPath, ["--input-type=module", "-e", program, "--", ...args], { env, input: null });

/** For each snippet of docs/library.md: what the person does, and what it then prints. */
const SNIPPETS = {
  "Pick one option": [(ui) => ui.choose("Jest"), "jest"],
  "Tick several": [(ui) => ui.choose("Docs"), "[ 'CI', 'Docs' ]"],
  "Ask for text": [(ui) => ui.answer("Branch name", "fix"), "fix"],
  "Ask for a secret": [(ui) => ui.answer("API key", "sk-123"), "6"],
  "Ask yes or no": [(ui) => ui.choose("Yes"), "true"],
  "Ask several questions on one card": [
    (ui) => ui.choose("React", "No"),
    "{ name: 'app', framework: 'react', compiler: false }",
  ],
  "Take answers from flags": [(ui) => ui.answer("Port", 80), "{ name: 'shop', port: 80 }"],
  "Get approval": [(ui) => ui.edit("npm publish --tag next"), "npm publish --tag next"],
  "Stop waiting": [undefined, "TimeoutError"],
};

test("every snippet of the library's page does what it says", async ({ home, ui }) => {
  const snippets = snippetsOf("library.md");
  expect(Object.keys(snippets)).toEqual(Object.keys(SNIPPETS));
  for (const [heading, [act, printed]] of Object.entries(SNIPPETS)) {
    const { done } = script(snippets[heading], home.env, ["--name", "shop"]);
    await act?.(ui);
    if (act) await ui.click(/^(Submit|Approve)$/);
    expect(await done, heading).toMatchObject({ code: 0, stdout: `${printed}\n` });
  }
  expect(filesHolding(home, "sk-123")).toEqual([]);
});

test("one card follows the answers, and a refused answer loses nothing", async ({ home, ui }) => {
  const { done, child } = script(
    `import { askForm } from "popask";
    const validate = async (name) => {
      if (name === "boom") throw new Error("The registry is down.");
      if (name === "die") process.exit(7);
      return name.includes(" ") ? "No spaces" : undefined;
    };
    await askForm({ questions: [
      { id: "name", question: "Name", initial: "my app", validate },
      { id: "framework", question: "Framework", options: ["Vue", "React"] },
      { id: "variant", question: "Variant", options: [
        { label: "Nuxt", when: { framework: "Vue" } }, { label: "Next", when: { framework: "React" } }] },
      { id: "why", question: "Why React?", placeholder: "Briefly", when: { framework: "React" } },
    ] });`,
    home.env,
  );
  await ui.waitForQuestion("2 questions");
  await ui.choose("React", "Next");
  await expect(ui.textbox("Why React?")).toHaveAttribute("placeholder", "Briefly");
  await ui.answer("Why React?", "Habit");
  await ui.choose("Vue");
  await expect(ui.option("Next")).toBeHidden();
  await expect(ui.card).toContainText(/“Variant” is still open.*left out: your answer to “Why React\?”/s);
  await ui.choose("React");
  await expect(ui.option("Next")).toBeChecked();

  await expect(ui.submit()).rejects.toThrow("The page refused the answer: No spaces");
  await expect(ui.textbox("Name")).toHaveAccessibleDescription(/No spaces/);
  await expect(ui.textbox("Name")).toBeFocused();
  await ui.answer("Name", "boom");
  await expect(ui.card).not.toContainText("No spaces");
  await ui.click("Submit");
  await expect(ui.textbox("Name")).toHaveAccessibleDescription(/could not check this. The registry is down./);
  expect(child.exitCode).toBeNull();

  await ui.answer("Name", "die");
  await ui.click("Submit");
  expect((await done).code).toBe(7);
  await expect(ui.card).toContainText("The script has ended");
  await expect(ui.textbox("Why React?")).toHaveValue("Habit");
});

test("questions in a row share a window, which closes when the script ends @own-hub", async ({
  home,
  context,
  folder,
}) => {
  const launcher = recordingLauncher(folder);
  const { done } = script(
    `import { askConfirm, askText } from "popask";
    await askConfirm({ question: "First?", initial: true });
    // Longer than a window with nothing to show stays open.
    await new Promise((resolve) => setTimeout(resolve, 3000));
    console.log((await askText("Second?")).value);`,
    { ...home.env, ...launcher.env },
  );
  const ui = await followLaunch(launcher, context);
  await ui.submit();
  await ui.answer("Second?", "yes");
  await ready(ui);
  await press(ui, "Control+Enter");
  expect(await done).toMatchObject({ code: 0, stdout: "yes\n" });
  await expect.poll(() => ui.page.isClosed()).toBe(true);
  expect(launcher.links()).toHaveLength(1);
});

test("popask ask takes text, a confirmation, a form and a time-out", async ({ popask, ui }) => {
  const text = popask(["ask", "--text", "Branch?", "--initial", "main"]);
  await ui.submit();
  expect(await text.done).toMatchObject({ code: 0, stdout: "main\n" });
  for (const [answer, code] of [
    ["Yes", 0],
    ["No", 1],
  ]) {
    const confirm = popask(["ask", "--confirm", "--title", `Say ${answer}?`]);
    await ui.answer(`Say ${answer}?`, answer);
    await ui.submit();
    expect(await confirm.done).toMatchObject({ code, stdout: "" });
  }
  const input = JSON.stringify({ questions: [{ id: "port", question: "Port", type: "number", initial: 80 }] });
  const form = popask(["ask", "--form", "-"], { input });
  await ui.submit();
  expect(await form.done).toMatchObject({ code: 0, stdout: '{"port":80}\n' });

  const late = popask(["ask", "--timeout", "3", "--initial", "B", "A", "B"]);
  await expect(ui.option("B")).toBeChecked();
  expect(await late.done).toMatchObject({ code: 124, stdout: "" });
  await expect(ui.card).toContainText("Time ran out");
});

test("in CI a question fails at once by name, unless a page is connected @own-hub", async ({ popask, home, page }) => {
  const env = { CI: "true", POPASK_BROWSER: "" };
  expect(await popask(["ask", "--confirm", "Deploy?"], { env }).done).toEqual({
    code: 4,
    stdout: "",
    stderr: 'popask: Could not ask "Deploy?": CI is set, and there is no terminal.\n',
  });
  expect(hubPids(home.path)).toEqual([]);
  for (const args of [["--text"], ["--text", "--confirm", "Q"], ["--timeout", "soon", "A"], ["--initial", "C", "A"]])
    expect((await popask(["ask", ...args], { env }).done).code, args.join(" ")).toBe(2);

  const ui = await home.open(page);
  await expect(ui.card).toContainText("Nothing to answer");
  const { done } = popask(["ask", "--confirm", "Deploy?"], { env });
  await ui.choose("Yes");
  await ui.submit();
  expect((await done).code).toBe(0);
});
