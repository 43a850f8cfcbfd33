import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { start } from "../scripts/lib/processes.ts";
import { snippetsOf } from "./support/docs.ts";
import { expect } from "./support/fixtures.ts";
import { answerThrough, copyOfProject, npm } from "./support/npm.ts";
import { test } from "./support/terminal.ts";

test.describe.configure({ timeout: 180_000 });

async function installAndAnswer(from, folder, home, page) {
  const project = join(folder, "user");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  await npm(project, "install", from);
  const packages = readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."));
  expect(packages, "a global install from a git URL would lose any dependency").toEqual(["popask"]);

  return { project, ui: await answerThrough(join(project, "node_modules", ".bin", "popask"), home, page) };
}

async function scaffoldInWindowAndCi(project, home, ui) {
  const scaffold = (env, ...args) => start(process.execPath, ["scaffold.js", ...args], { cwd: project, env }).done;
  const inWindow = scaffold(home.env);
  await ui.choose("Node", "HTTP server", "tests");
  await expect(ui.card).toContainText("└── home.js");
  await ui.submit();
  expect((await inWindow).code).toBe(0);
  expect(readdirSync(join(project, "my-app")).sort()).toEqual(["package.json", "src", "test"]);

  await ui.page.close();
  const ci = { POPASK_HOME: join(project, "ci-home"), CI: "true" };
  expect(await scaffold(ci, "--name", "web", "--framework", "vite")).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('Could not ask "Variant" (variant):'),
  });
  expect(await scaffold(ci, "--name", "my-app")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not empty"),
  });
  expect(await scaffold(home.env, "my-app")).toMatchObject({ code: 2, stderr: expect.stringContaining("not empty") });
  expect(await scaffold(ci, "--help")).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Usage/), stderr: "" });
  expect((await scaffold(ci, "--name=web", "--framework=vite", "--variant=ts")).code).toBe(0);
  expect(readdirSync(join(project, "web"))).toContain("tsconfig.json");
}

async function scaffoldInTerminal(project, terminal) {
  terminal.run(`cd '${project}'; node scaffold.js`);
  await terminal.asks("Project name");
  terminal.press("Enter");
  await terminal.sees("is not empty");
  for (const [question, ...keys] of [
    ["Project name", "2"],
    ["Framework", "Down"],
    ["Variant"],
    ["Features", "Space"],
  ]) {
    await terminal.asks(question);
    terminal.press(...keys, "Enter");
  }
  await terminal.sees("Wrote my-app2 (JavaScript)");
  expect(readdirSync(join(project, "my-app2")).sort()).toEqual(["index.html", "package.json", "src", "test"]);
}

async function runPlaywrightPage(project) {
  symlinkSync(join(process.cwd(), "node_modules", "playwright"), join(project, "node_modules", "playwright"));
  writeFileSync(join(project, "drive.js"), Object.values(snippetsOf("playwright.md"))[0]);
  const env = { PATH: process.env.PATH, CHROMIUM: test.info().project.use.launchOptions.executablePath, CI: "true" };
  expect(await start(process.execPath, ["drive.js"], { cwd: project, env }).done).toEqual({
    code: 0,
    stdout: "Vitest\n",
    stderr: "",
  });
}

test("the packed tarball installs into an empty folder, answers, runs the examples and has its types", async ({
  folder,
  home,
  page,
  terminal,
}) => {
  const source = copyOfProject(folder);
  cpSync("dist", join(source, "dist"), { recursive: true });
  // Some versions of npm run `prepare` in spite of --ignore-scripts, and this copy is built already.
  await npm(source, "pkg", "delete", "scripts.prepare");
  const tarball = (await npm(source, "pack", "--silent")).trim();
  const { project, ui } = await installAndAnswer(join(source, tarball), folder, home, page);
  cpSync("examples/scaffold.js", join(project, "scaffold.js"));
  await scaffoldInWindowAndCi(project, home, ui);
  if (terminal) await scaffoldInTerminal(project, terminal);
  await runPlaywrightPage(project);

  const usage =
    'import { askUser } from "popask";\nconst r = await askUser({ options: ["a"] });\nif (r.action === "submit") r.selection.trim();';
  writeFileSync(join(project, "use.ts"), usage);
  const snippets = Object.values(snippetsOf("library.md")).filter((code) => !code.includes("node:"));
  const typed = snippets.map((code, index) => {
    writeFileSync(join(project, `snippet${index}.ts`), code);
    return `snippet${index}.ts`;
  });
  const tsc = join(process.cwd(), "node_modules", ".bin", "tsc");
  expect(
    await start(tsc, ["--strict", "--noEmit", "--module", "nodenext", "use.ts", ...typed], { cwd: project }).done,
  ).toMatchObject({ code: 0, stdout: "" });
});
