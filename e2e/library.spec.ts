import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { hubPids, recordingLauncher, start } from "../scripts/lib/processes.ts";
import { snippetsOf } from "./support/docs.ts";
import { expect } from "./support/fixtures.ts";
import { followLaunch, press, ready, settle } from "./support/page.ts";
import { test } from "./support/terminal.ts";

test.use({ sharesHub: true });

const script = (program, env, args = []) =>
  start(process.execPath, ["--input-type=module", "-e", program, "--", ...args], { env, input: null });

function filesHolding(home, text) {
  const paths = readdirSync(home.path, { recursive: true }).map((name) => join(home.path, name));
  return paths.filter(
    (path) => statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).includes(text),
  );
}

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

test("an agent's secret is in one file that only its user reads, until the agent exits @own-hub", async ({
  home,
  agent,
  ui,
}) => {
  const key = "-----BEGIN KEY-----\nzq81\n";
  const call = agent.raw("request_user_input", {
    questions: [{ question: "Key", secret: true }, { question: "Host" }],
  });
  await expect(ui.textbox("Key")).toHaveAttribute("type", "password");
  await ui.textbox("Key").evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  }, key);
  await ui.answer("Host", "example.test");
  await settle(ui);
  expect(filesHolding(home, "example.test")).toHaveLength(1);
  expect(filesHolding(home, "zq81")).toEqual([]);
  expect(await ui.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("zq81");
  await ui.submit();

  const result = await call;
  const { secret_file } = result.structuredContent.answers[0];
  expect(JSON.stringify(result)).not.toContain("zq81");
  expect(filesHolding(home, "zq81")).toEqual([secret_file]);
  expect([readFileSync(secret_file, "utf8"), statSync(secret_file).mode & 0o777]).toEqual([key, 0o600]);
  await expect(ui.card).toContainText("Key → A secret");
  await agent.kill();
  await expect.poll(() => filesHolding(home, "zq81")).toEqual([]);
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

test("in a terminal, prompts keep off stdout, and Escape or Ctrl+C leaves it sane @own-hub", async ({
  terminal,
  home,
}) => {
  test.skip(!terminal, "needs tmux");
  const form = {
    questions: [
      { id: "port", question: "Port", type: "number", max: 99 },
      { id: "key", question: "Key", type: "secret" },
      { id: "tls", question: "TLS?", type: "yes_no", when: { port: 80 } },
      { id: "zone", question: "Zone", options: [..."abcdefghij"].map((letter) => `zone-${letter}`) },
    ],
  };
  terminal.run(`out=$(echo '${JSON.stringify(form)}' | node $POPASK ask --form -); echo "got $out"`);
  await terminal.asks("Port");
  terminal.press("8", "0", "0", "Enter");
  await terminal.sees("Enter at most 99.");
  await terminal.asks("Port");
  terminal.press("BSpace", "Enter");
  await terminal.asks("Key");
  terminal.type("zq81");
  await terminal.sees("▪▪▪▪");
  terminal.press("Enter");
  await terminal.asks("TLS?");
  terminal.press("Enter");
  await terminal.asks("Zone");
  terminal.type("e-h");
  await terminal.sees("1 match");
  terminal.press("Enter");
  await terminal.sees('got {"port":80,"key":"zq81","tls":false,"zone":"zone-h"}');

  const library = `node --input-type=module -e 'await (await import("popask")).askText("Which?")'`;
  for (const [command, key, code] of [
    ["node $POPASK ask --title 'Which?' A B", "Escape", 1],
    ["node $POPASK ask --text 'Which?'", "C-c", 130],
    ["node $POPASK ask --confirm 'Which?'", "C-d", 3],
    [library, "C-c", 130],
  ]) {
    terminal.run(`sh -c '"$@"; echo exit-$?' - ${command}`);
    await terminal.asks("Which?");
    terminal.press(key);
    await terminal.sees(`exit-${code}`);
    await terminal.isSane();
  }
  expect(hubPids(home.path)).toEqual([]);
});

test("a terminal keeps a text's lines, lets a yes/no stay blank, and offers an assumption @own-hub", async ({
  terminal,
}) => {
  test.skip(!terminal, "needs tmux");
  const questions = [
    { id: "a", question: "Message", initial: "one\ntwo" },
    { id: "b", question: "Sign?", type: "yes_no", required: false },
    { id: "c", question: "Push?", type: "yes_no", required: false },
    { id: "d", question: "Branch", assumption: "main" },
    { id: "e", question: "Remote", options: ["fork", "origin"], assumption: "origin" },
  ];
  terminal.run(`printf %s '${JSON.stringify({ questions })}' | node $POPASK ask --form -`);
  await terminal.asks("Message");
  terminal.press("x", "Enter", "Enter");
  await terminal.asks("Sign?");
  terminal.press("Enter");
  await terminal.asks("Push?");
  terminal.press("Up", "Enter");
  await terminal.asks("Branch");
  await terminal.sees("Leave this blank to go with main");
  terminal.press("Enter");
  await terminal.asks("Remote");
  terminal.press("Enter");
  await terminal.sees('{"a":"one\\ntwox","c":false,"d":"main","e":"origin"}');
});

test("a terminal reads numbers and dates as the window does, and goes back to mend a clash @own-hub", async ({
  terminal,
}) => {
  test.skip(!terminal, "needs tmux");
  const questions = [
    { id: "low", question: "Low", type: "number" },
    { id: "high", question: "High", type: "number", after: "low" },
    { id: "day", question: "Day", type: "date" },
  ];
  const enter = async (question, text) => {
    await terminal.asks(question);
    terminal.press("C-u");
    terminal.type(text);
    terminal.press("Enter");
  };
  terminal.run(`printf %s '${JSON.stringify({ questions })}' | node $POPASK ask --form -`);
  await enter("Low", "12345678901234567890");
  await terminal.sees("That has 20 digits");
  await enter("Low", "7");
  await enter("High", "1,5");
  await terminal.sees("Send it again to change another answer");
  await enter("High", "1,5");
  await terminal.asks("Change which answer?");
  terminal.press("Up", "Enter");
  await enter("Low", "1");
  await enter("Day", "03/04/2099");
  await terminal.asks("Which do you mean?");
  terminal.press("Enter");
  await terminal.sees('{"low":1,"high":1.5,"day":"2099-04-03"}');
});

test("popask stop deletes the secrets that agents hold @own-hub", async ({ home, ui, popask }) => {
  const call = home.call("request_user_input", { questions: [{ question: "Key", type: "password" }] });
  await ui.answer("Key", "zq81");
  await ui.submit();
  const { secret_file } = (await call).structuredContent.answers[0];
  expect(filesHolding(home, "zq81")).toEqual([secret_file]);
  await popask(["stop"]).done;
  expect(filesHolding(home, "zq81")).toEqual([]);
});
